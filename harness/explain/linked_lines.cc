#include "harness/explain/linked_lines.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/str_split.h"

namespace bfbench {
namespace {

std::vector<std::string> SplitLines(std::string_view listing) {
  return absl::StrSplit(std::string(listing), '\n', absl::SkipWhitespace());
}

std::string_view Unindented(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(' '), text.size()));
}

struct Match {
  size_t before;
  size_t after;
};

// Pairs the nth copy of a line in one listing with its nth copy in the other, in the order of
// `after`.
std::vector<Match> MatchLines(const LinkedLines& before, const LinkedLines& after) {
  const auto key = [](const LinkedLine& line) {
    return std::pair(line.source, Unindented(line.text));
  };
  std::map<decltype(key(before[0])), std::vector<size_t>> unmatched;
  for (size_t index = before.size(); index-- > 0;) unmatched[key(before[index])].push_back(index);

  std::vector<Match> matches;
  for (size_t index = 0; index < after.size(); ++index) {
    std::vector<size_t>& copies = unmatched[key(after[index])];
    if (copies.empty()) continue;
    matches.push_back({copies.back(), index});
    copies.pop_back();
  }
  return matches;
}

// The most matches that do not cross: a longest increasing subsequence, by patience sorting.
std::vector<Match> Uncrossed(const std::vector<Match>& matches) {
  std::vector<const Match*> pile_tops;
  std::vector<const Match*> predecessors;
  for (const Match& match : matches) {
    const auto pile = std::ranges::lower_bound(pile_tops, match.before, {}, &Match::before);
    predecessors.push_back(pile == pile_tops.begin() ? nullptr : pile[-1]);
    if (pile == pile_tops.end()) {
      pile_tops.push_back(&match);
    } else {
      *pile = &match;
    }
  }
  std::vector<Match> chain;
  for (const Match* match = pile_tops.empty() ? nullptr : pile_tops.back(); match != nullptr;
       match = predecessors[match - matches.data()]) {
    chain.push_back(*match);
  }
  std::ranges::reverse(chain);
  return chain;
}

}  // namespace

Linker::Linker(const LineIndex& lines, const std::vector<uint32_t>& commands) {
  for (const uint32_t position : commands) positions_.emplace(lines.Label(position), position);
}

std::optional<uint32_t> Linker::PositionOf(std::string_view text) const {
  const auto found = positions_.find(std::string(text.substr(0, text.find(' '))));
  return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

LinkedLines Linker::LinkLabelled(std::string_view listing) const {
  constexpr size_t kLabelWidth = 9;  // A shorter label is padded to this, and a space follows.
  LinkedLines linked;
  for (const std::string& line : SplitLines(listing)) {
    const std::string_view text = Unindented(line);
    const std::optional<uint32_t> source = PositionOf(text);
    const size_t start = source ? std::max(text.find(' '), kLabelWidth) + 1 : 0;
    std::string code(text.substr(start));
    // Only the LIR indents a line before its label, to set it off from the head of its block.
    if (line.starts_with(' ')) code = "  " + std::string(Unindented(code));
    linked.push_back({source, std::move(code)});
  }
  return linked;
}

LinkedLines Linker::LinkAssembly(std::string_view listing) const {
  constexpr std::string_view kComment = "; ";
  LinkedLines linked;
  std::optional<uint32_t> source;
  for (const std::string& line : SplitLines(listing)) {
    if (line.starts_with(kComment)) {
      source = PositionOf(line.substr(kComment.size()));
      const size_t op = source ? line.find("  ") + 2 : kComment.size();
      linked.push_back({source, std::string(kComment) + line.substr(op)});
    } else if (line.starts_with(' ')) {
      linked.push_back({source, "  " + std::string(Unindented(line))});
    } else {
      linked.push_back({std::nullopt, line});
    }
  }
  return linked;
}

LinkedLines Diff(const LinkedLines& before, const LinkedLines& after) {
  LinkedLines diff;
  const auto append = [&](const LinkedLines& lines, size_t first, size_t last, Change change) {
    for (size_t index = first; index < last; ++index) {
      diff.push_back({lines[index].source, lines[index].text, change});
    }
  };
  Match next = {0, 0};
  const auto append_changes_up_to = [&](Match end) {
    append(before, next.before, end.before, Change::kRemoved);
    append(after, next.after, end.after, Change::kAdded);
  };
  for (const Match& kept : Uncrossed(MatchLines(before, after))) {
    append_changes_up_to(kept);
    diff.push_back(after[kept.after]);
    next = {kept.before + 1, kept.after + 1};
  }
  append_changes_up_to({before.size(), after.size()});
  return diff;
}

}  // namespace bfbench
