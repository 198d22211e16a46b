#include "backends/jit/lower/block_writer.h"

#include "backends/jit/lir/arithmetic.h"

namespace bfbench::jit {
namespace {

using lir::Instruction;
using lir::Opcode;
using lir::Operand;

// Constants hold no register, but each makes every search of the cache longer.
constexpr size_t kMaxCachedCells = 20;

// Lags add up along a path, and must not overflow a displacement.
constexpr int32_t kMaxLag = 1 << 20;

}  // namespace

void BlockWriter::Resume(lir::BlockId block, CellCache cache) {
  block_ = block;
  cache_ = std::move(cache);
}

Instruction BlockWriter::Rewrite(const lir::Block& source, Outlook outlook,
                                 std::optional<int32_t> wanted_lag) {
  Advise(source, outlook);
  values_.assign(source.value_count, {});
  std::vector<Instruction>& code = function_.blocks[block_].code;
  if (code.empty()) code.reserve(source.code.size() + 2);
  for (size_t index = 0; index + 1 < source.code.size(); ++index) {
    Rewrite(source.code[index], advice_[index]);
  }

  Instruction terminator = source.terminator();
  origin_ = terminator.origin;
  if (wanted_lag) SetLag(*wanted_lag);
  if (terminator.opcode == Opcode::kExit) EvictIf([](const CachedCell&) { return true; });
  const CachedCell* tested =
      terminator.a().is_cell() ? cache_.Find(terminator.a().number) : nullptr;
  if (tested != nullptr && tested->is_nonzero && source.edges.size() == 2 &&
      source.edges.front().value == 0) {
    terminator.operands = {lir::Constant(1)};  // Any constant that misses the case will do.
  }
  ReplaceOperands(terminator, advice_.back());
  return terminator;
}

void BlockWriter::Advise(const lir::Block& source, Outlook& outlook) {
  advice_.resize(source.code.size());
  for (size_t index = source.code.size(); index-- > 0;) {
    const Instruction& instruction = source.code[index];
    const auto prospect_of = [&](Operand operand) {
      return operand.is_cell() ? ProspectOf(outlook.prospects(), operand.number)
                               : Prospect::None(0);
    };
    Advice& advice = advice_[index];
    for (size_t which = 0; which < instruction.operands.size(); ++which) {
      const Operand operand = instruction.operands[which];
      advice.keeps_operand[which] =
          operand != instruction.result && prospect_of(operand).deserves_register();
    }
    const Prospect result = prospect_of(instruction.result);
    advice.keeps_result = result.deserves_register();
    advice.store_can_wait = result.store_can_wait();
    advice.is_dead = !outlook.StepBack(instruction) || instruction.opcode == Opcode::kDiscard;
  }
}

void BlockWriter::Rewrite(Instruction instruction, const Advice& advice) {
  origin_ = instruction.origin;
  if (advice.is_dead) {
    // A clean entry still says what the tape holds, which may save the next store.
    const CachedCell* cell = cache_.Find(instruction.result.number);
    if (cell != nullptr && (cell->is_dirty || !cell->content.is_constant()))
      cache_.cells.erase(cell);
    return;
  }
  if (instruction.opcode == Opcode::kMove) {
    cache_.Move(instruction.a().number);
    if (std::abs(cache_.lag) > kMaxLag) SetLag(0);
    return;
  }

  ReplaceOperands(instruction, advice);
  if (NeedsWholeTape(instruction.opcode)) {
    EvictIf([](const CachedCell&) { return true; });
  } else if (ClobbersRegisters(instruction.opcode)) {
    EvictIf([](const CachedCell& cell) { return cell.content.is_value(); });
  }
  if (IsArithmetic(instruction.opcode))
    lir::Simplify(instruction, function_.width, function_.tables);
  if (instruction.opcode == Opcode::kRetrace) instruction.operands[1].number -= cache_.lag;

  if (instruction.result.is_cell()) {
    Assign(instruction, advice);
  } else if (instruction.result.is_value()) {
    values_[instruction.result.number] = Define(instruction);
  } else {
    Append(instruction);
  }
  if (instruction.opcode == Opcode::kScan || instruction.opcode == Opcode::kVectorScan) {
    cache_.Remember({instruction.a().number - cache_.lag, instruction.b()});
  }
  MakeRoom();
}

void BlockWriter::ReplaceOperands(Instruction& instruction, const Advice& advice) {
  // An operand may name the same cell as a later one, so none is forgotten until all are replaced.
  absl::InlinedVector<int32_t, 3> finished;
  for (size_t which = 0; which < instruction.operands.size(); ++which) {
    Operand& operand = instruction.operands[which];
    if (operand.is_value()) {
      operand = values_[operand.number];
    } else if (operand.kind == Operand::Kind::kAddress) {
      operand.number += cache_.lag;
    } else if (operand.is_cell()) {
      const CachedCell* found = cache_.Find(operand.number);
      CachedCell cell = found != nullptr ? *found : CachedCell{operand.number};
      if (cell.content.is_none() && advice.keeps_operand[which]) cell.content = Load(cell.offset);
      operand = cell.content.is_none() ? cache_.OnTape(cell.offset) : cell.content;
      if (!operand.is_value()) continue;
      cache_.Remember(cell);
      if (!advice.keeps_operand[which] && !cell.is_dirty) finished.push_back(cell.offset);
    }
  }
  for (const int32_t offset : finished) cache_.Forget(offset);
}

// For an instruction whose result is a cell.
void BlockWriter::Assign(Instruction instruction, const Advice& advice) {
  const int32_t offset = instruction.result.number;
  const bool is_copy = instruction.opcode == Opcode::kCopy;
  if (is_copy) {
    const CachedCell* old = cache_.Find(offset);
    const bool is_there = old != nullptr && !old->is_dirty && old->content == instruction.a();
    if (is_there || instruction.a() == cache_.OnTape(offset)) return;
  }
  if (!advice.keeps_result && !advice.store_can_wait &&
      !(is_copy && instruction.a().is_constant())) {
    instruction.result = cache_.OnTape(offset);
    Append(instruction);
    cache_.Forget(offset);
    return;
  }
  const Operand content = Define(instruction);
  if (!advice.store_can_wait) Store(offset, content);
  cache_.Remember({offset, content, advice.store_can_wait});
}

// Gives the instruction's result as a constant or a value.
Operand BlockWriter::Define(Instruction instruction) {
  if (instruction.opcode == Opcode::kCopy && !instruction.a().is_cell()) return instruction.a();
  instruction.result = function_.blocks[block_].NewValue();
  Append(instruction);
  return instruction.result;
}

void BlockWriter::MakeRoom() {
  if (std::ssize(cache_.cells) <= max_values_) return;
  const auto has_value = [](const CachedCell& cell) { return cell.content.is_value(); };
  auto excess_values = std::ranges::count_if(cache_.cells, has_value) - max_values_;
  auto excess_cells = std::ssize(cache_.cells) - static_cast<ptrdiff_t>(kMaxCachedCells);
  EvictIf([&](const CachedCell& cell) {
    if (excess_cells <= 0 && (excess_values <= 0 || !has_value(cell))) return false;
    --excess_cells;
    excess_values -= has_value(cell) ? 1 : 0;
    return true;
  });
}

template <typename Predicate>
void BlockWriter::EvictIf(Predicate unwanted) {
  cache_.ForgetIf([&](const CachedCell& cell) {
    if (!unwanted(cell)) return false;
    if (cell.is_dirty) Store(cell.offset, cell.content);
    return true;
  });
}

void BlockWriter::Settle(std::span<const Prospect> prospects) {
  for (CachedCell& cell : cache_.cells) {
    if (!cell.is_dirty) continue;
    const Prospect prospect = ProspectOf(prospects, cell.offset);
    if (prospect.is_dead) {
      cell = {cell.offset};
    } else if (!prospect.store_can_wait()) {
      Store(cell.offset, cell.content);
      cell.is_dirty = false;
      if (cell.content.is_value() && !prospect.deserves_register()) cell.content = {};
    }
  }
  cache_.ForgetIf(
      [](const CachedCell& cell) { return cell.content.is_none() && !cell.is_nonzero; });
}

void BlockWriter::Store(int32_t offset, Operand content) {
  Append({Opcode::kCopy, cache_.OnTape(offset), {content}});
}

Operand BlockWriter::Load(int32_t offset) {
  return Define({Opcode::kCopy, {}, {cache_.OnTape(offset)}});
}

void BlockWriter::SetLag(int32_t lag) {
  if (lag != cache_.lag) Append({Opcode::kMove, {}, {lir::Constant(cache_.lag - lag)}});
  cache_.lag = lag;
}

void BlockWriter::Append(const Instruction& instruction) {
  function_.blocks[block_].code.emplace_back(instruction).origin = origin_;
}

}  // namespace bfbench::jit
