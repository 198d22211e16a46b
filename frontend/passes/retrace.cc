// Arrays are walked there and back: `[>>] ... <<[<<]`. The way there has just shown that every cell
// on it is nonzero, so the way back can jump over them all, to a bookmark set before the start, and
// scan on from there.
//
// A walk is a scan for zero, or a loop that moves by a fixed stride. Its trail is the cells that it
// tested and found nonzero. The jump is sound as long as nothing may have stored into the trail,
// which takes only a look at offsets modulo the stride. The way back is itself a walk, so a third
// can retrace it in turn.
#include <algorithm>

#include "frontend/passes/passes.h"

namespace bfbench {
namespace {

constexpr size_t kMaxOpsInWalk = 256;

struct Trail {
  int32_t stride;
  int32_t end;  // The offset of the zero that stopped the walk.
  size_t start_in_output;
  bool has_bookmark = false;
  bool end_is_set = false;  // To something other than zero, since.

  // Whether cell[offset] is a whole number of strides, at least one, before cell[from].
  bool IsBehind(int32_t offset, int32_t from) const {
    return (from - offset) % stride == 0 && (from - offset) / stride > 0;
  }

  bool IsRetracedBy(const Op& op) const {
    return op.kind == OpKind::kScan && op.value == 0 && op.arg == -stride &&
           (op.offset == end - stride || (op.offset == end && end_is_set));
  }
};

// The stride of the walk that starts at ops[index] and leaves its trail intact, or 0.
int32_t StrideOfWalk(const Program& program, int32_t index) {
  const Op& head = program.ops[index];
  if (head.kind == OpKind::kScan) return head.value == 0 ? head.arg : 0;
  if (head.kind != OpKind::kLoop || head.arg - index > int32_t{kMaxOpsInWalk}) return 0;
  const Op& last = program.ops[head.arg - 1];
  if (last.kind != OpKind::kMove) return 0;

  const Trail trail = {last.arg, head.offset, 0};
  bool intact = true;
  for (const Op& op : std::span(&head + 1, &last)) {
    intact &= !op.moves();
    ForEachWrite(program, op, [&](int32_t offset) {
      intact &= !trail.IsBehind(offset, head.offset + trail.stride);
    });
  }
  return intact ? trail.stride : 0;
}

// Whether the trail is still good after `op`, which is at `depth` within what follows the walk.
bool Survives(const Program& program, const Op& op, int depth, Trail& trail) {
  bool intact = !op.moves() && depth >= 0;
  ForEachWrite(program, op, [&](int32_t offset) {
    intact &= !trail.IsBehind(offset, trail.end);
    if (offset != trail.end) return;
    trail.end_is_set = depth == 0 && op.kind == OpKind::kSet && program.width().Wrap(op.value) != 0;
  });
  return intact;
}

}  // namespace

void RetraceWalks(Program& program, const PassContext& context) {
  const std::vector<Op>& ops = program.ops;
  std::vector<Op> out;
  out.reserve(ops.size());
  std::optional<Trail> trail;
  int depth = 0;
  for (int32_t index = 0; index < std::ssize(ops); ++index) {
    const Op& op = ops[index];
    const int32_t stride = StrideOfWalk(program, index);
    if (stride == 0) {
      depth += static_cast<int>(op.opens()) - static_cast<int>(op.closes());
      if (trail && !Survives(program, op, depth, *trail)) trail.reset();
      out.push_back(op);
      continue;
    }

    const bool retraces = trail && depth == 0 && trail->IsRetracedBy(op);
    if (retraces) {
      if (!trail->has_bookmark) {
        // Each op is shifted at most once, as the trail is used up.
        const auto walk = out.begin() + static_cast<ptrdiff_t>(trail->start_in_output);
        out.insert(walk, Op{OpKind::kMark, walk->source, walk->offset});
      }
      out.push_back(Op{OpKind::kMark, op.source, op.offset, stride - op.offset, 1});
      context.Record(Rewrite::kWalkRetraced, op.source);
    }
    trail = {stride, op.offset, out.size(), retraces};
    depth = 0;
    const int32_t last = op.opens() ? op.arg : index;
    out.insert(out.end(), &op, &ops[last] + 1);
    index = last;
  }
  program.ops = std::move(out);
  LinkBrackets(program.ops);
}

}  // namespace bfbench
