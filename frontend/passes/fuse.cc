// Loop fusion (`fuse`).
//
// Work on an array often takes a walk there and a walk back, as when one lane is moved to two
// others and then restored from the second. The walk there can do both bodies, so that each record
// is visited once and the cells that the bodies share are computed once. The way back then jumps to
// a bookmark set at the start, and goes on from there as it always did, which is seldom any
// further.
//
// That runs the second body on each record before, and no longer after, either body on the records
// further on. It is sound if none of those touch the same cell, unless both only read it, and if
// the second body changes no cell that either loop tests.
//
// Until the jump, the tape is as the source never has it, so nothing may leave the fused loop
// early. This runs after `retrace`, which lets no bookmark live across the start of a walk.
#include <algorithm>

#include "frontend/passes/passes.h"
#include "frontend/passes/walks.h"

namespace bfbench {
namespace {

// Every access of one body is compared with every other.
constexpr size_t kMaxOpsInBody = 32;

struct Access {
  int32_t offset;  // From the cell that the walk tests.
  bool writes;
};

struct Walk {
  int32_t stride;
  std::span<const Op> body;  // Without its move.
  std::vector<Access> accesses;
};

std::optional<Walk> WalkOfArithmetic(const Program& program, size_t index) {
  if (index >= program.ops.size() || program.ops[index].kind != OpKind::kLoop) return std::nullopt;
  const Op& head = program.ops[index];
  if (head.arg - index > kMaxOpsInBody) return std::nullopt;
  const int32_t stride = StrideOfWalk(program, static_cast<int32_t>(index));
  if (stride == 0) return std::nullopt;
  Walk walk = {stride, {&head + 1, &program.ops[head.arg - 1]}, {}};
  for (const Op& op : walk.body) {
    if (!op.is_arithmetic()) return std::nullopt;
    ForEachRead(program, op, [&](int32_t at) {
      walk.accesses.push_back({at - head.offset, false});
    });
    ForEachWrite(program, op, [&](int32_t at) {
      walk.accesses.push_back({at - head.offset, true});
    });
  }
  return walk;
}

bool MayFuse(const Walk& there, const Walk& back) {
  const auto conflicts = [&](const Access& early) {
    const auto is_later_use = [&](const Access& late) {
      return (early.writes || late.writes) &&
             IsOnTheWay(early.offset, late.offset + there.stride, there.stride);
    };
    const bool changes_a_test = early.writes && early.offset % there.stride == 0;
    return changes_a_test || std::ranges::any_of(there.accesses, is_later_use) ||
           std::ranges::any_of(back.accesses, is_later_use);
  };
  return std::ranges::none_of(back.accesses, conflicts);
}

// Without a shared cell, fusing saves no more than the marks cost a short walk.
bool ShareACell(const Walk& there, const Walk& back) {
  return std::ranges::find_first_of(there.accesses, back.accesses, {}, &Access::offset,
                                    &Access::offset) != there.accesses.end();
}

// Appends what stands for the walk at `index` and all that lies before the walk back, if it can be
// fused with that. Returns the index of the walk back.
std::optional<size_t> Fuse(const Program& program, const PassContext& context, size_t index,
                           std::vector<Op>& out) {
  const std::optional<Walk> there = WalkOfArithmetic(program, index);
  if (!there) return std::nullopt;
  const std::vector<Op>& ops = program.ops;
  const Op& head = ops[index];
  const int32_t last_record = head.offset - there->stride;
  size_t next = head.arg + 1;
  // The jump sets the same bookmark as this mark.
  if (next < ops.size() && ops[next].kind == OpKind::kMark && ops[next].value == 0 &&
      ops[next].offset == last_record) {
    ++next;
  }
  const std::optional<Walk> back = WalkOfArithmetic(program, next);
  if (!back || back->stride != -there->stride || ops[next].offset != last_record ||
      !ShareACell(*there, *back) || !MayFuse(*there, *back)) {
    return std::nullopt;
  }

  out.push_back(Op{OpKind::kMark, head.source, head.offset});
  out.insert(out.end(), &head, &ops[head.arg - 1]);
  for (const Op& op : back->body) out.push_back(op.Shifted(there->stride));
  out.insert(out.end(),
             {ops[head.arg - 1], ops[head.arg], JumpToBookmark(ops[next], back->stride)});
  context.Record(Rewrite::kWalksFused, head.source);
  context.ExpectNoEntries(ops[next].source);
  return next;
}

}  // namespace

void FuseWalks(Program& program, const PassContext& context) {
  std::vector<Op> out;  // Filled only from the first fusion on, as most programs have none.
  std::vector<Op> fused;
  size_t copied = 0;
  for (size_t index = 0; index < program.ops.size(); ++index) {
    const std::optional<size_t> back = Fuse(program, context, index, fused);
    if (!back) continue;
    out.insert(out.end(), &program.ops[copied], &program.ops[index]);
    out.insert(out.end(), fused.begin(), fused.end());
    fused.clear();
    index = copied = *back;
  }
  if (copied == 0) return;
  out.insert(out.end(), program.ops.begin() + static_cast<ptrdiff_t>(copied), program.ops.end());
  program.ops = std::move(out);
  LinkBrackets(program.ops);
  if (context.passes.Has(Pass::kAffine)) MergeStraightLines(program, context);
}

}  // namespace bfbench
