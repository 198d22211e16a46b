// Figures as the cells of a table. What is not known is empty.
#pragma once

#include <optional>
#include <string>

#include "harness/results/document.h"
#include "harness/results/run.h"

namespace bfbench {

inline std::string IfKnown(const std::optional<double>& value, std::string (*format)(double)) {
  return value ? format(*value) : "";
}

inline std::string RatioCell(const std::optional<Estimate>& ratio) {
  return ratio ? FormatRatio(ratio->value) : "";
}

inline std::string IntervalCell(const std::optional<Estimate>& ratio) {
  if (!ratio || !ratio->bounded() || ratio->low == ratio->high) return "";
  return FormatRatio(ratio->low) + " to " + FormatRatio(ratio->high);
}

// The median, or why there is none.
inline std::string TimeCell(const Result* result) {
  if (result == nullptr) return "";
  return result->ok() ? FormatDuration(result->total_ns.value) : std::string(Name(result->status));
}

}  // namespace bfbench
