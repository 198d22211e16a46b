// An engine's command line, with places such as {file} still to fill in.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace bfbench {

using Placeholders = std::vector<std::pair<std::string, std::string>>;

class CommandTemplate {
 public:
  // Splits into words at spaces, with a shell's quotes and backslashes but none of its expansions.
  static absl::StatusOr<CommandTemplate> Parse(std::string_view text);

  bool empty() const { return words_.empty(); }
  const std::string& text() const { return text_; }
  bool Uses(std::string_view placeholder) const;

  // A value stays inside its word, whatever it holds.
  std::vector<std::string> Fill(const Placeholders& values) const;

 private:
  std::string text_;
  std::vector<std::string> words_;
};

}  // namespace bfbench
