#include "harness/engines/command_template.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"

namespace bfbench {

absl::StatusOr<CommandTemplate> CommandTemplate::Parse(std::string_view text) {
  constexpr std::string_view kShellOperators = "|&;<>";
  CommandTemplate command;
  command.text_ = text;
  bool in_word = false;
  char quote = '\0';
  for (size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (quote == '\0' && absl::ascii_isspace(byte)) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) command.words_.emplace_back();
    const char next = at + 1 < text.size() ? text[at + 1] : '\0';
    if (byte == '\\' && next != '\0' &&
        (quote == '\0' || (quote == '"' && (next == '"' || next == '\\')))) {
      command.words_.back() += text[++at];
    } else if (quote == '\0' && (byte == '\'' || byte == '"')) {
      quote = byte;
    } else if (quote != '\0' && byte == quote) {
      quote = '\0';
    } else if (quote == '\0' && kShellOperators.find(byte) != std::string_view::npos) {
      return absl::InvalidArgumentError(
          std::string("commands run with no shell, so ") + byte +
          " means nothing; quote it, or write sh -c '... \"$0\"' {file}");
    } else {
      command.words_.back() += byte;
    }
  }
  if (quote != '\0') return absl::InvalidArgumentError("a quote in the command is never closed");
  if (command.empty()) return absl::InvalidArgumentError("the command is empty");
  return command;
}

bool CommandTemplate::Uses(std::string_view placeholder) const {
  return std::ranges::any_of(
      words_, [&](const std::string& word) { return word.find(placeholder) != std::string::npos; });
}

std::vector<std::string> CommandTemplate::Fill(const Placeholders& values) const {
  std::vector<std::string> words = words_;
  for (std::string& word : words) absl::StrReplaceAll(values, &word);
  return words;
}

}  // namespace bfbench
