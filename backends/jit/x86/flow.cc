#include "backends/jit/x86/flow.h"

namespace bfbench::x86 {
namespace {

CellCache Knowing(Cells& cells, int32_t offset, int32_t value) {
  CellCache cache = cells.cache();
  cache.Learn(offset, cells.width().Signed(value));
  return cache;
}

}  // namespace

void Join::JumpIfEqual(Cells& cells, int32_t offset, int32_t value) {
  const CellCache known = Knowing(cells, offset, value);
  edges_.empty() ? static_cast<void>(common_ = known) : common_.KeepCommon(known);
  auto edge = std::ranges::find(edges_, cells.state().lag, &Edge::lag);
  if (edge == edges_.end()) {
    edge = edges_.insert(edge, {cells.state().lag, cells.assembler().newLabel()});
  }
  cells.assembler().je(edge->label);
}

void Join::Bind(Cells& cells) {
  if (edges_.empty()) return;
  std::stable_partition(edges_.begin(), edges_.end(),
                        [&](Edge& edge) { return edge.lag != cells.state().lag; });
  for (auto edge = edges_.rbegin(); edge != edges_.rend(); ++edge) {
    cells.SetLag(edge->lag);
    cells.assembler().bind(edge->label);
  }
  cells.cache().KeepCommon(common_);
}

ColdPaths::ColdPaths(Cells& cells) : cells_(cells) {
  Assembler& as = cells.assembler();
  const asmjit::Error error =
      as.code()->newSection(&cold_, ".cold", SIZE_MAX, asmjit::SectionFlags::kExecutable, 64);
  if (error != asmjit::kErrorOk) as.reportError(error);
}

ColdPaths::Detour ColdPaths::Leave(int32_t offset, int32_t value) {
  Assembler& as = cells_.assembler();
  const Label start = as.newLabel();
  Detour detour = {{Knowing(cells_, offset, value), cells_.state().lag}};
  as.jne(start);
  as.section(cold_);
  as.bind(start);
  return detour;
}

void ColdPaths::Return(const Detour& detour, absl::FunctionRef<void()> tail) {
  Assembler& as = cells_.assembler();
  tail();
  const Cells::State cold = cells_.state();
  Resume(detour);
  tail();
  const Label back = as.newLabel();
  as.bind(back);

  Detour hot = {cells_.state()};
  hot.skipping.cache.Generalize();
  hot.skipping.cache.ForgetIf([&](const CellCache::Entry& entry) {
    const CellCache::Entry* there = cold.cache.Find(entry.offset);
    return there == nullptr || (entry.is_constant() && *there != entry);
  });
  as.section(cold_);
  cells_.state() = cold;
  cells_.Conform(hot.skipping);
  as.jmp(back);
  Resume(hot);
}

void ColdPaths::Resume(const Detour& detour) {
  cells_.state() = detour.skipping;
  cells_.assembler().section(cells_.assembler().code()->textSection());
}

}  // namespace bfbench::x86
