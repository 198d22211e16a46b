#include "backends/specializer/graph_lowering.h"

#include "backends/jit/lir/arithmetic.h"

namespace bfbench::specializer {
namespace {

using namespace lir;  // NOLINT(google-build-using-namespace): this file is written in the LIR.

constexpr double kMostFuelPerTrip = 1 << 30;

class GraphLowering {
 public:
  GraphLowering(Graph& graph, CellWidth width) : graph_(graph), function_{width} {
    function_.tables = graph.tables;
  }

  Function Run() && {
    double general_cost = 0;
    double trips = 1;
    for (const Trace& trace : graph_.traces) {
      if (!trace.is_compiled) continue;
      const auto runs = static_cast<float>(trace.runs);
      const BlockId block = BlockOf(trace.from);
      function_.blocks[block].frequency += runs;
      general_cost += runs * static_cast<double>(trace.general_cost);
      if (graph_.versions[trace.from].is_loop_head) trips += runs;
    }
    fuel_per_trip_ = static_cast<int32_t>(std::min(general_cost / trips, kMostFuelPerTrip));
    while (!wanted_.empty()) {
      const VersionId next = wanted_.back();
      wanted_.pop_back();
      Lower(next);
    }
    return std::move(function_);
  }

 private:
  BlockId BlockOf(VersionId version) {
    if (blocks_[version] == kNoBlock) {
      blocks_[version] = function_.Add({.frequency = 0});
      wanted_.push_back(version);
    }
    return blocks_[version];
  }

  void Lower(VersionId id) {
    Version& version = graph_.versions[id];
    const BlockId block = blocks_[id];
    const float frequency = function_.blocks[block].frequency;
    const Instruction exit = {Opcode::kExit, {}, {Address(0), Constant(id)}};
    if (frequency == 0) return function_.blocks[block].code.push_back(exit);

    const bool is_switch = version.kind == Version::Kind::kSwitch;
    absl::InlinedVector<Edge, 2> edges;
    for (size_t outcome = 0; outcome < version.traces.size(); ++outcome) {
      const TraceId trace = version.traces[outcome];
      const int32_t value =
          ConstantFor(function_.width, is_switch ? outcome : version.test.value).number;
      if (trace != kNone && graph_.traces[trace].is_compiled) {
        const float odds = static_cast<float>(graph_.traces[trace].runs) / frequency;
        edges.push_back({Lower(graph_.traces[trace]), odds, value});
      } else if (!is_switch || outcome == kSwitchCases) {
        edges.push_back({function_.Add({.code = {exit}, .frequency = 0}), 0, value});
      }
    }
    std::vector<Instruction>& code = function_.blocks[block].code;
    if (version.is_loop_head) code.push_back({Opcode::kSpend, {}, {Constant(fuel_per_trip_)}});
    const Operand tested = Cell(static_cast<int32_t>(version.test.address));
    code.push_back(edges.size() == 1 ? Instruction{Opcode::kJump}
                                     : Instruction{Opcode::kSwitch, {}, {tested}});
    function_.blocks[block].edges = std::move(edges);
    if (version.is_loop_head) SplitAfterSpending(block, exit);

    // The interpreter soon comes to one of these, wherever the code has left off.
    if (is_switch || version.is_loop_head || version.kind == Version::Kind::kJump) {
      version.entry = static_cast<int32_t>(function_.entries.size());
      function_.entries.push_back(
          function_.Add({.code = {{Opcode::kJump}}, .edges = {{block}}, .frequency = 0}));
    }
  }

  void SplitAfterSpending(BlockId id, const Instruction& exit) {
    Block rest = function_.blocks[id];
    rest.code.erase(rest.code.begin());
    const BlockId goes_on = function_.Add(std::move(rest));
    const BlockId runs_out = function_.Add({.code = {exit}, .frequency = 0});
    function_.blocks[id].code.pop_back();
    function_.blocks[id].edges = {{runs_out, 0}, {goes_on, 1}};
  }

  BlockId Lower(const Trace& trace) {
    const BlockId target = BlockOf(trace.to);
    if (trace.code.empty() && trace.discarded.empty()) return target;
    Block block = {.edges = {{target}},
                   .value_count = trace.value_count,
                   .frequency = static_cast<float>(trace.runs)};
    block.code.reserve(trace.code.size() + trace.discarded.size() + 1);
    block.code = trace.code;
    for (const int32_t address : trace.discarded)
      block.code.push_back({Opcode::kDiscard, Cell(address)});
    block.code.push_back({Opcode::kJump});
    return function_.Add(std::move(block));
  }

  Graph& graph_;
  Function function_;
  std::vector<BlockId> blocks_ = std::vector(graph_.versions.size(), kNoBlock);
  std::vector<VersionId> wanted_;
  int32_t fuel_per_trip_ = 0;  // The mean over all loops.
};

}  // namespace

Function LowerGraph(Graph& graph, CellWidth width) { return GraphLowering(graph, width).Run(); }

}  // namespace bfbench::specializer
