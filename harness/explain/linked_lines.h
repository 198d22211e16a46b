// Listings in which each line knows the command that it came from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "frontend/source.h"

namespace bfbench {

enum class Change { kKept, kAdded, kRemoved };

struct LinkedLine {
  std::optional<uint32_t> source;  // A byte position.
  std::string text;
  Change change = Change::kKept;
};

using LinkedLines = std::vector<LinkedLine>;

// Turns the "line:column" labels of the listings that `dump` prints back into positions.
class Linker {
 public:
  Linker(const LineIndex& lines, const std::vector<uint32_t>& commands);

  // For the IR and the LIR, where a line starts with its label.
  LinkedLines LinkLabelled(std::string_view listing) const;

  // Here a comment with a label speaks for the instructions under it.
  LinkedLines LinkAssembly(std::string_view listing) const;

 private:
  // Of the label that is the first word of `text`, if it is one.
  std::optional<uint32_t> PositionOf(std::string_view text) const;

  absl::flat_hash_map<std::string, uint32_t> positions_;
};

// The lines of both, marked as a unified diff marks them. Indentation alone is no change.
LinkedLines Diff(const LinkedLines& before, const LinkedLines& after);

}  // namespace bfbench
