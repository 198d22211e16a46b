// Loops that are taken out of a running program, to be optimised on their own.
#pragma once

#include <cstdint>
#include <vector>

#include "frontend/ir.h"

namespace bfbench {

// A program of `loop` alone, which starts on any tape with its pointer at the cell that it tests.
// It has none of the updates of `whole`.
inline Program Excerpt(const Program& whole, std::vector<Op> loop) {
  const int32_t tested = loop.front().offset;
  for (Op& op : loop) op.Shift(-tested);
  LinkBrackets(loop);
  return {.dialect = whole.dialect,
          .ops = std::move(loop),
          .updates = {},
          .reach = whole.reach,
          .starts_on_blank_tape = false};
}

// The same for copies of a loop, wherever in the source they are.
inline std::vector<int32_t> KeyOf(const Program& excerpt) {
  std::vector<int32_t> key;
  key.reserve(5 * excerpt.ops.size());
  for (const Op& op : excerpt.ops) {
    // An update is more than its op says, so a loop that has one is like no other.
    const auto value = op.kind == OpKind::kUpdate ? static_cast<int32_t>(op.source) : op.value;
    for (const int32_t part : {static_cast<int32_t>(op.kind), op.offset, op.arg, value}) {
      key.push_back(part);
    }
  }
  return key;
}

}  // namespace bfbench
