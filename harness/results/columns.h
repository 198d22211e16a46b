// The columns of a results file, each listed once for both the writer and the reader.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "harness/results/sample.h"

namespace bfbench {

struct Column {
  std::string_view name;
  bool required;
  std::string (*format)(const Sample& sample);
  // The error says what the field should have been.
  absl::Status (*parse)(std::string_view field, Sample& sample);
  bool is_name = false;  // Whether it is text by which samples are grouped.
};

// In the order in which they are written, with format_version first.
std::span<const Column> Columns();

}  // namespace bfbench
