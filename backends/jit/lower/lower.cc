// A loop is tested once before its first trip and then at the end of each, so that a trip takes one
// jump. The block after a loop, if or scan is made first, which leaves the blocks of a body
// numbered in a row.
#include "backends/jit/lower/lower.h"

#include <algorithm>
#include <cmath>

#include "backends/jit/lir/arithmetic.h"
#include "backends/jit/lower/arithmetic.h"

namespace bfbench::jit {
namespace {

using namespace lir;  // NOLINT(google-build-using-namespace): this file is written in the LIR.

// On a way that has its own tail, what is known decides the first trips of a loop, and the first
// test that is left ends it more often than the loop's mean says.
constexpr float kRepeatsOnOwnTail = 0.7F;

// Spending costs two instructions, so a shorter trip is charged to the loop around it.
constexpr double kLeastFuelPerTrip = 200;
constexpr double kLeastFuelPerOutermostTrip = 30;
constexpr float kMostWorkInScan = 32;  // Vectors make a longer one cheap.
constexpr double kMostFuelPerTrip = 1 << 30;

// A vector of millions of instructions would need three times their memory as it grew.
constexpr size_t kLongestBaselineBlock = 4000;

class Lowering {
 public:
  Lowering(const Program& program, const Shapes& shapes, const FuelExits& fuel_exits)
      : program_(program), shapes_(shapes), fuel_exits_(fuel_exits) {}

  Lowered Run() && {
    current_ = function_.Add({.anchor = 0});
    function_.entries = {current_};
    function_.is_baseline = shapes_.is_baseline();
    for (; index_ < std::ssize(program_.ops); ++index_) {
      Lower(program_.ops[index_]);
      if (function_.is_baseline && block().code.size() >= kLongestBaselineBlock) {
        JumpTo(NewBlock(program_.ops[index_], block().frequency));
      }
    }
    index_ = kNoOrigin;
    Append({Opcode::kExit, {}, {Address(0), Constant(kRanToEnd)}});
    return {std::move(function_), std::move(loops_)};
  }

 private:
  // A loop or if whose end is still to come.
  struct Open {
    BlockId after;
    BlockId header;
    Odds odds;
    LoopShape shape;
    bool spends;
    double work_before;
    bool outer_duplicates_tails;
  };

  void Lower(const Op& op) {
    const Operand cell = Cell(op.offset);
    const Operand address = Address(op.offset);
    switch (op.kind) {
      case OpKind::kLoop:
      case OpKind::kIf: return Begin(op);
      case OpKind::kEndLoop:
      case OpKind::kEndIf: return End(op);
      case OpKind::kScan: return Scan(op);
      case OpKind::kExit: return Guard(op);
      case OpKind::kMove: return Append({Opcode::kMove, {}, {Constant(op.arg)}});
      case OpKind::kRead: return Append({Opcode::kRead, cell, {cell}});
      case OpKind::kWrite: return Append({Opcode::kWrite, {}, {cell}});
      case OpKind::kDebug: return Append({Opcode::kDebug, {}, {address}});
      case OpKind::kMark:
        if (op.value == 0) return Append({Opcode::kMark, {}, {address}});
        return Append({Opcode::kRetrace, {}, {address, Constant(op.arg), Constant(op.value)}});
      default: break;
    }
    std::vector<Instruction>& code = block().code;
    const size_t first = code.size();
    LowerArithmetic(program_, op, block(), function_.tables);
    for (Instruction& instruction : std::span(code).subspan(first)) Attribute(instruction);
  }

  void Begin(const Op& op) {
    Odds odds = shapes_.OddsOf(index_);
    if (duplicates_tails_) odds.repeats *= kRepeatsOnOwnTail;
    const float reached = block().frequency;
    Open open = {.after = NewBlock(op, reached),
                 .header = kNoBlock,
                 .odds = odds,
                 .shape = {},
                 .spends = op.kind == OpKind::kLoop && fuel_exits_.contains(uint32_t{op.source}),
                 .work_before = work_,
                 .outer_duplicates_tails = duplicates_tails_};
    if (op.kind == OpKind::kLoop) {
      open.shape = shapes_.OfLoop(index_, duplicates_tails_);
      // Peeled trips are part of the trip of the loop around them.
      if (open.shape.peeled_trips == 0) duplicates_tails_ = open.shape.duplicates_tails;
    }
    open.header = NewBlock(op, reached * odds.entered / (1 - odds.repeats));
    Test(op, open.after, open.header, odds.entered);
    if (open.spends) Spend(op);
    open_.push_back(open);
  }

  void End(const Op& op) {
    const Open open = open_.back();
    open_.pop_back();
    duplicates_tails_ = open.outer_duplicates_tails;
    if (op.kind == OpKind::kEndIf) return JumpTo(open.after);

    Test(op, open.after, open.header, open.odds.repeats);
    if (open.spends) SetPrice(open);
    Loop loop = {open.header, static_cast<BlockId>(function_.blocks.size()), open.odds.repeats,
                 open.shape.peeled_trips, open.shape.unroll};
    if (open.shape.sweep) {
      loop.after_peeling = current_ = NewBlock(op, function_.blocks[open.after].frequency);
      const auto number = static_cast<int32_t>(function_.sweeps.size());
      function_.sweeps.push_back(*open.shape.sweep);
      Append({Opcode::kSweep, {}, {Address(op.offset), Constant(number)}});
      Test(op, open.after, open.header, open.odds.repeats);
    }
    if (loop.peeled_trips > 0) loops_.push_back(loop);
    current_ = open.after;
  }

  void Scan(const Op& op) {
    const ScanShape shape = shapes_.OfScan(index_, duplicates_tails_);
    const Odds odds = shapes_.OddsOf(index_);
    const BlockId after = shape.first_steps > 0 ? NewBlock(op, block().frequency) : kNoBlock;
    for (int step = 0; step < shape.first_steps; ++step) {
      const float goes_on = step == 0 ? odds.entered : odds.repeats;
      Test(op, after, NewBlock(op, block().frequency * goes_on), goes_on);
      Append({Opcode::kMove, {}, {Constant(op.arg)}});
    }
    Append({shape.uses_vectors ? Opcode::kVectorScan : Opcode::kScan,
            {},
            {Address(op.offset), ConstantFor(program_.width(), op.value), Constant(op.arg)}});
    work_ += block().frequency * std::min(odds.entered / (1 - odds.repeats), kMostWorkInScan);
    if (after != kNoBlock) JumpTo(after);
  }

  void Guard(const Op& op) {
    const BlockId holds = NewBlock(op, block().frequency);
    Test(op, holds, NewExit(op, op.arg), 0);
    current_ = holds;
  }

  void Spend(const Op& op) {
    const BlockId exit = NewExit(op, fuel_exits_.at(uint32_t{op.source}));
    const BlockId body = NewBlock(op, block().frequency);
    Append({Opcode::kSpend});
    block().edges = {{exit, 0}, {body, 1}};
    current_ = body;
  }

  // The price of a trip is known only once the body has been lowered.
  void SetPrice(const Open& open) {
    Block& header = function_.blocks[open.header];
    const double price = (work_ - open.work_before) / header.frequency;
    // The fuzzer's small loops must take their exits too.
    const double least = (open_.empty() ? kLeastFuelPerOutermostTrip : kLeastFuelPerTrip) *
                         std::min(shapes_.warm_up(), 1.0);
    if (price < least) {
      header.code.back().opcode = Opcode::kJump;
      header.edges.erase(header.edges.begin());
      return;
    }
    header.code.back().operands = {
        Constant(static_cast<int32_t>(std::clamp(price, 1.0, kMostFuelPerTrip)))};
    work_ = open.work_before;
  }

  // Ends the block with a test of the op's cell against its value, and goes on in `differs`.
  void Test(const Op& op, BlockId equal, BlockId differs, float odds_of_differing) {
    Append({Opcode::kSwitch, {}, {Cell(op.offset)}});
    block().edges = {{equal, 1 - odds_of_differing, ConstantFor(program_.width(), op.value).number},
                     {differs, odds_of_differing}};
    current_ = differs;
  }

  void JumpTo(BlockId target) {
    Append({Opcode::kJump});
    block().edges = {{target}};
    current_ = target;
  }

  BlockId NewBlock(const Op& op, float frequency) {
    return function_.Add({.frequency = std::clamp(frequency, kLowestFrequency, kHighestFrequency),
                          .anchor = op.offset,
                          .duplicates_tails = duplicates_tails_});
  }

  BlockId NewExit(const Op& op, int32_t number) {
    return function_.Add(
        {.code = {{Opcode::kExit, {}, {Address(op.offset), Constant(number)}, index_}},
         .frequency = 0,
         .anchor = op.offset});
  }

  void Append(const Instruction& instruction) {
    block().code.push_back(instruction);
    Attribute(block().code.back());
  }

  void Attribute(Instruction& instruction) {
    instruction.origin = index_;
    work_ += block().frequency;
  }

  Block& block() { return function_.blocks[current_]; }

  const Program& program_;
  const Shapes& shapes_;
  const FuelExits& fuel_exits_;
  Function function_{program_.width()};
  std::vector<Loop> loops_;
  std::vector<Open> open_;
  int32_t index_ = 0;
  BlockId current_ = kNoBlock;
  bool duplicates_tails_ = false;
  double work_ = 0;  // The instructions expected to run, less those that fuel pays for.
};

}  // namespace

Lowered Lower(const Program& program, const Shapes& shapes, const FuelExits& fuel_exits) {
  return Lowering(program, shapes, fuel_exits).Run();
}

}  // namespace bfbench::jit
