// The stages after lowering, one after another, on graphs of any shape.
#include "backends/jit/pipeline.h"

#include <gtest/gtest.h>

#include "backends/jit/lir/printer.h"
#include "backends/jit/lir/verifier.h"
#include "backends/jit/native_code.h"
#include "backends/jit/opt/opt.h"
#include "tests/backends/jit/graphs.h"

namespace bfbench::lir {
namespace {

TEST(JitPipelineTest, NoStageChangesWhatAGraphDoes) {
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    Dice dice(seed, 0);
    const Function graph = AnyGraph(dice);
    const Start start = AnyStart(dice, graph);
    ASSERT_EQ(Verify(graph), absl::OkStatus());
    const Finish expected = Simulate(graph, start);
    const auto listings = [&](const Function& now) {
      return testing::Message() << "seed " << seed << "\n" << Print(graph) << "\n" << Print(now);
    };

    Function function = graph;
    for (Block& block : function.blocks) block.duplicates_tails = dice.OneIn(8);
    jit::DuplicateTails(function);
    ASSERT_EQ(Simulate(function, start), expected) << listings(function);

    const Options options = {.dialect = {},
                             .cpu = dice.OneIn(4) ? Cpu::kAArch64 : kHostCpu,
                             .registers = dice.Among({0, 1, 2, 3, 5, 99}),
                             .checks_code = true};
    for (const auto stage : {jit::PromoteCells, jit::Allocate}) {
      absl::StatusOr<Function> next = stage(function, options);
      ASSERT_EQ(next.status(), absl::OkStatus()) << listings(function);
      function = *std::move(next);
      ASSERT_EQ(Simulate(function, start), expected) << listings(function);
    }
    if (options.cpu != kHostCpu || !NativeCodeAvailability().ok()) continue;
    ASSERT_EQ(RunOnHost(function, start), expected) << listings(function);
  }
}

}  // namespace
}  // namespace bfbench::lir
