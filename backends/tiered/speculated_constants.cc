#include "backends/tiered/speculated_constants.h"

#include <algorithm>

#include "frontend/analysis/paths.h"

namespace bfbench {
namespace {

// In a longer body a check saves too small a share of the trip.
constexpr size_t kMaxOps = 64;

// Whether `clear` ends the use of a cell that the ops before it have put something in. If the cell
// started clear, neither store is needed.
bool EndsATemporary(std::span<const Op> body, const Op& clear) {
  const auto writes_it = [&](const Op& op) {
    return op.is_arithmetic() && op.offset == clear.offset;
  };
  const auto computes_it = [&](const Op& op) { return writes_it(op) && op.has_source_cell(); };
  const auto* first = std::find_if(body.data(), &clear, writes_it);
  return clear.kind == OpKind::kSet && first != &clear && first->kind != OpKind::kSet &&
         std::none_of(&clear, body.data() + body.size(), computes_it);
}

}  // namespace

SpeculatedConstants::SpeculatedConstants(const Program& program, const Op& head) {
  if (head.kind != OpKind::kLoop) return;
  const std::span<const Op> whole(&head + 1, &program.ops[head.arg]);
  if (whole.empty() || whole.size() > kMaxOps || whole.back().kind != OpKind::kMove) return;

  const std::span<const Op> body = whole.first(whole.size() - 1);
  const bool steers = Steers(body);
  for (const Op& op : body) {
    if (steers ? op.kind != OpKind::kMove : EndsATemporary(body, op)) Watch(head, op.offset);
  }
}

void SpeculatedConstants::Watch(const Op& head, int32_t offset) {
  const auto watched = std::span(cells_).first(count_);
  if (count_ < cells_.size() && std::abs(offset - head.offset) <= kMaxSpeculation &&
      std::ranges::count(watched, offset, &Cell::offset) == 0) {
    cells_[count_++].offset = offset;
  }
}

}  // namespace bfbench
