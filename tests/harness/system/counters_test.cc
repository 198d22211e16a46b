#include "harness/system/counters.h"

#include <gmock/gmock.h>

#include <vector>

namespace bfbench {
namespace {

// Software events stand in for hardware ones, which a virtual machine may lack.
TEST(CountersTest, CountsWhatTheKernelOffersAndLeavesTheRestEmpty) {
  constexpr auto kNoSuchEvent = static_cast<platform::Event>(1000);
  const Counters counters(Counters::From::kNow,
                          {platform::Event::kPageFaults, kNoSuchEvent, kNoSuchEvent});
  const Counts before = counters.Read();
  EXPECT_EQ(before[1], std::nullopt);
  if (!before[0]) GTEST_SKIP() << "this kernel allows no perf events";

  std::vector<char> fresh_pages(size_t{64} << 20, 1);
  EXPECT_THAT(fresh_pages.back(), 1);
  EXPECT_GT(counters.Read()[0], before[0]);
}

}  // namespace
}  // namespace bfbench
