#include "backends/jit/emit.h"

#include <algorithm>

#include "backends/jit/opt/opt.h"

namespace bfbench::jit {
namespace {

using namespace lir;  // NOLINT(google-build-using-namespace): this file is written in the LIR.

// Fewer cases are quicker to test one by one than to jump to through a table.
constexpr size_t kFewestCasesInTable = 4;
constexpr uint64_t kLargestTable = 1024;

// Enough to hide the loop's jump and its move of the pointer. Far steps wait for memory anyway.
constexpr int kStepsInScanRound = 8;
constexpr int32_t kLongestUnrolledStride = 1024;

// Measured: 16 costs a loop of many short branches up to a fifth, and 64 gains no more.
constexpr uint32_t kLoopAlignment = 32;
constexpr uint32_t kCacheLine = 64;

bool UsesVectors(const Function& function) {
  return !function.sweeps.empty() || std::ranges::any_of(function.blocks, [](const Block& block) {
    return std::ranges::count(block.code, Opcode::kVectorScan, &Instruction::opcode) > 0;
  });
}

class Emitter {
 public:
  Emitter(const Function& function, const Target& target, Vectors vectors, CodeBuffer& code)
      : function_(function),
        code_(code),
        byte_tables_(function.tables.size()),
        labels_(function.blocks.size()),
        encoder_(target.make_encoder(
            {code, function, UsesVectors(function) ? vectors : Vectors::kNone, byte_tables_})) {
    for (Label& label : byte_tables_) label = code_.NewLabel();
  }

  std::vector<uint32_t> Run(OriginObserver observer) && {
    const std::vector<Placement> placements = OrderBlocks(function_);
    std::vector<uint32_t> offsets(function_.blocks.size());
    encoder_->Prologue();
    encoder_->Epilogue();
    int32_t origin = kNoOrigin;
    for (size_t position = 0; position < placements.size(); ++position) {
      const BlockId id = placements[position].block;
      next_ = position + 1 < placements.size() ? placements[position + 1].block : kNoBlock;
      if (placements[position].is_aligned) code_.AlignCode(kLoopAlignment);
      if (placements[position].is_jumped_to) code_.Bind(LabelOf(id));
      offsets[id] = code_.size();
      for (const Instruction& instruction : function_.blocks[id].code) {
        if (instruction.origin != kNoOrigin && instruction.origin != origin) {
          observer(origin = instruction.origin);
        }
        Encode(function_.blocks[id], instruction);
      }
    }
    EmbedTables();

    std::vector<uint32_t> entries;
    entries.reserve(function_.entries.size());
    for (const BlockId entry : function_.entries) entries.push_back(offsets[entry]);
    return entries;
  }

 private:
  struct JumpTable {
    Label label;
    std::vector<BlockId> targets;
  };

  void Encode(const Block& block, const Instruction& instruction) {
    switch (instruction.opcode) {
      case Opcode::kSwitch: return Switch(instruction.a(), block.edges);
      case Opcode::kScan: return Scan(instruction);
      case Opcode::kSpend:
        encoder_->Spend(instruction.a().number, LabelOf(block.edges.front().target));
        [[fallthrough]];
      case Opcode::kJump: return GoTo(block.edges.back().target);
      default: return encoder_->Encode(instruction);
    }
  }

  // A round moves the pointer first and then tests the cells that it has passed. A way out from the
  // middle of a round falls through one step back for each cell that is left.
  void Scan(const Instruction& scan) {
    const int32_t stride = scan.c().number;
    const int steps =
        function_.is_baseline || std::abs(stride) > kLongestUnrolledStride ? 1 : kStepsInScanRound;
    const auto move = [&](int count) {
      if (count != 0) encoder_->Encode({Opcode::kMove, {}, {Constant(count * stride)}});
    };
    const auto test = [&](int behind, bool when_equal, const Label& target) {
      encoder_->Branch(Cell(scan.a().number - behind * stride), scan.b().number, when_equal,
                       target);
    };
    std::array<Label, kStepsInScanRound> labels;  // The top, then the ways out.
    for (int index = 0; index < steps; ++index) labels[index] = code_.NewLabel();

    move(-1);
    if (steps > 1) code_.AlignCode(kLoopAlignment);
    code_.Bind(labels[0]);
    move(steps);
    for (int behind = steps - 1; behind >= 0; --behind) test(behind, behind > 0, labels[behind]);
    move(steps - 1);
    for (int behind = steps - 1; behind > 0; --behind) {
      code_.Bind(labels[behind]);
      move(-1);
    }
  }

  void Switch(Operand tested, std::span<const Edge> edges) {
    const BlockId otherwise = edges.back().target;
    absl::InlinedVector<const Edge*, kFewestCasesInTable> cases;
    for (const Edge& edge : edges.first(edges.size() - 1)) cases.push_back(&edge);
    if (cases.size() >= kFewestCasesInTable && JumpThroughTable(tested, cases, otherwise)) return;

    if (cases.size() > 1) std::ranges::stable_sort(cases, std::greater(), &Edge::odds);
    for (const Edge* edge : cases) {
      // The last test is turned round where that saves a jump on the likelier way.
      const bool turns =
          edge->target == next_ || (otherwise != next_ && edges.back().odds > edge->odds);
      if (edge == cases.back() && turns) {
        encoder_->Branch(tested, edge->value, /*when_equal=*/false, LabelOf(otherwise));
        return GoTo(edge->target);
      }
      encoder_->Branch(tested, edge->value, /*when_equal=*/true, LabelOf(edge->target));
    }
    GoTo(otherwise);
  }

  // False if the cases lie too far apart.
  bool JumpThroughTable(Operand tested, std::span<const Edge* const> cases, BlockId otherwise) {
    const auto key = [&](const Edge* edge) { return function_.width.Wrap(edge->value); };
    const auto [lowest, highest] = std::ranges::minmax(cases, {}, key);
    if (key(highest) - key(lowest) >= kLargestTable) return false;
    JumpTable table = {code_.NewLabel(), std::vector(key(highest) - key(lowest) + 1, otherwise)};
    for (const Edge* edge : cases) table.targets[key(edge) - key(lowest)] = edge->target;
    encoder_->JumpThrough(table.label, tested, lowest->value,
                          static_cast<int32_t>(table.targets.size()), LabelOf(otherwise));
    jump_tables_.push_back(std::move(table));
    return true;
  }

  void GoTo(BlockId target) {
    if (target != next_) encoder_->Jump(LabelOf(target));
  }

  const Label& LabelOf(BlockId block) {
    std::optional<Label>& label = labels_[block];
    if (!label) label = code_.NewLabel();
    return *label;
  }

  void EmbedTables() {
    if (byte_tables_.empty() && jump_tables_.empty()) return;
    code_.AlignData(kCacheLine);
    for (size_t index = 0; index < byte_tables_.size(); ++index) {
      code_.Bind(byte_tables_[index]);
      code_.Embed(function_.tables[index]);
    }
    for (const auto& [label, targets] : jump_tables_) {
      code_.Bind(label);
      for (const BlockId target : targets) code_.EmbedDistance(LabelOf(target), label);
    }
  }

  const Function& function_;
  CodeBuffer& code_;
  std::vector<Label> byte_tables_;
  std::vector<std::optional<Label>> labels_;  // Made as they are needed, as each costs memory.
  std::unique_ptr<Encoder> encoder_;
  std::vector<JumpTable> jump_tables_;
  BlockId next_ = kNoBlock;
};

}  // namespace

std::vector<uint32_t> Emit(const Function& function, const Target& target, Vectors vectors,
                           CodeBuffer& code, OriginObserver observer) {
  if (code.has_failed()) return {};
  return Emitter(function, target, vectors, code).Run(observer);
}

}  // namespace bfbench::jit
