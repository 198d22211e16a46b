// Redundant scan elimination (`retrace`).
//
// Arrays are walked there and back: `[>>] ... <<[<<]`. The way there has just shown that every cell
// on it is nonzero, so the way back can jump over them all, to a bookmark set at the start, and
// scan on from there. The way back is itself a walk, so a third can retrace it in turn, even on the
// next trip round a loop.
//
// A walk's trail runs from a fixed offset up to the bookmark. A store that may clear one of them
// shortens the trail, which takes only a look at offsets modulo the stride. Where ways through the
// code meet, one that lacks the trail puts the bookmark before the trail's first cell. An empty
// trail claims nothing, and a jump never goes backwards.
#include <algorithm>

#include "frontend/analysis/loop_tree.h"
#include "frontend/hash_map.h"
#include "frontend/passes/passes.h"
#include "frontend/passes/walks.h"

namespace bfbench {
namespace {

// cell[first], cell[first + stride] and so on are nonzero, as far as the bookmark.
struct Trail {
  int32_t stride;
  int32_t first;
  int32_t marks = 0;  // The group of the marks that may have set the bookmark.

  bool Covers(int32_t offset) const { return IsOnTheWay(offset, first, stride); }
  bool Includes(const Trail& other) const { return stride == other.stride && Covers(other.first); }
};

// Marks are put wherever a trail starts. Only the groups whose trail some scan follows are kept.
class MarkGroups {
 public:
  int32_t New() {
    groups_.push_back({static_cast<int32_t>(groups_.size())});
    return groups_.back().parent;
  }
  void Use(int32_t group) { groups_[Root(group)].is_used = true; }
  bool IsUsed(int32_t group) { return groups_[Root(group)].is_used; }
  void Join(int32_t one, int32_t other) {
    if (IsUsed(one)) Use(other);
    groups_[Root(one)].parent = Root(other);
  }

 private:
  struct Group {
    int32_t parent;
    bool is_used = false;
  };

  int32_t Root(int32_t group) {
    while (groups_[group].parent != group) {
      group = groups_[group].parent = groups_[groups_[group].parent].parent;
    }
    return group;
  }

  std::vector<Group> groups_;
};

class Tracker {
 public:
  Tracker(const Program& program, const PassContext& context)
      : program_(program), ops_(program.ops), context_(context), loops_(program) {
    out_.reserve(ops_.size());
  }

  // The first time through finds the trail that each body leaves, for the second to start it with.
  std::vector<Op> Retraced() && {
    for (int time = 0; time < 2; ++time) {
      out_.clear();
      trail_.reset();
      groups_ = {};
      for (int32_t index = 0; index < std::ssize(ops_);) index = Step(index);
    }
    std::erase_if(out_, [&](const Op& op) {
      return op.kind == OpKind::kMark && op.value == 0 && !groups_.IsUsed(op.arg);
    });
    for (Op& op : out_) {
      if (op.kind != OpKind::kMark) continue;
      if (op.value == 0) op.arg = 0;
      if (op.value != 0) context_.Record(Rewrite::kWalkRetraced, op.source);
    }
    return std::move(out_);
  }

 private:
  // Returns the index of the next op.
  int32_t Step(int32_t index) {
    const Op& op = ops_[index];
    if (const int32_t stride = StrideOfWalk(program_, index); stride != 0) {
      StartWalk(op, stride);
      const int32_t next = (op.opens() ? op.arg : index) + 1;
      out_.insert(out_.end(), ops_.begin() + index, ops_.begin() + next);
      return next;
    }
    if (op.opens()) Open(index);
    if (op.closes()) Close(op);
    if (op.kind == OpKind::kScan) trail_.reset();
    if (trail_) Follow(op, *trail_);
    out_.push_back(op);
    return index + 1;
  }

  void StartWalk(const Op& op, int32_t stride) {
    const bool jumps = op.kind == OpKind::kScan && trail_ && trail_->Includes({stride, op.offset});
    if (jumps) {
      groups_.Use(trail_->marks);
      out_.push_back(JumpToBookmark(op, stride));
    }
    trail_ = {-stride, op.offset - stride, groups_.New()};
    if (!jumps) out_.push_back(Op{OpKind::kMark, op.source, op.offset, trail_->marks});
  }

  void Follow(const Op& op, Trail& trail) const {
    const bool has_constant = op.kind == OpKind::kSet || op.kind == OpKind::kExit;
    if (op.kind == OpKind::kMove) {
      trail.first -= op.arg;
    } else if (op.opens() || (has_constant && program_.width().Wrap(op.value) != 0)) {
      if (op.offset == trail.first - trail.stride) trail.first = op.offset;
    } else {
      ForEachWrite(program_, op, [&](int32_t offset) {
        if (trail.Covers(offset)) trail.first = offset + trail.stride;
      });
    }
  }

  // Whether a body's every run starts with the trail from before the bracket, or needs none. One
  // that stays in place has no scan in it.
  bool TakesTrailAsItIs(int32_t head) const {
    return ops_[head].kind == OpKind::kIf || !loops_.At(head).body.moves();
  }

  void Open(int32_t index) {
    if (!trail_ || !TakesTrailAsItIs(index)) {
      const auto left = left_by_body_.find(index);
      left == left_by_body_.end() ? trail_.reset() : Establish(left->second, ops_[index]);
    }
    on_entry_.push_back(trail_);
  }

  void Close(const Op& op) {
    if (trail_) left_by_body_[op.arg] = {trail_->stride, trail_->first};
    std::optional<Trail> entry = on_entry_.back();
    on_entry_.pop_back();
    if (!entry) return trail_.reset();
    if (TakesTrailAsItIs(op.arg) && trail_ && entry->Includes(*trail_)) {
      entry->first = trail_->first;
    }
    Establish(*entry, op);
    groups_.Join(trail_->marks, entry->marks);
  }

  // Goes on with `wanted`, as part of the present trail or else empty.
  void Establish(Trail wanted, const Op& place) {
    if (trail_ && trail_->Includes(wanted)) {
      wanted.marks = trail_->marks;
    } else {
      wanted.marks = groups_.New();
      out_.push_back(Op{OpKind::kMark, place.source, wanted.first - wanted.stride, wanted.marks});
    }
    trail_ = wanted;
  }

  const Program& program_;
  const std::vector<Op>& ops_;
  const PassContext& context_;
  LoopTree loops_;
  HashMap<int32_t, Trail> left_by_body_;        // By the index of the opening bracket.
  std::vector<std::optional<Trail>> on_entry_;  // For each open bracket.
  std::optional<Trail> trail_;
  MarkGroups groups_;
  std::vector<Op> out_;  // Here a mark that does not jump has its group in `arg`.
};

}  // namespace

void RetraceWalks(Program& program, const PassContext& context) {
  if (std::ranges::none_of(program.ops, [](const Op& op) { return op.kind == OpKind::kScan; }))
    return;
  program.ops = Tracker(program, context).Retraced();
  LinkBrackets(program.ops);
}

}  // namespace bfbench
