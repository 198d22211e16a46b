#include "frontend/passes/rewrite_cache.h"

#include <gtest/gtest.h>

#include <array>

namespace bfbench {
namespace {

// Applies a rule that keeps the second op, and reports on it, to `[n] = value; [n+1] += [n]`.
class RewriteCacheTest : public testing::Test {
 protected:
  Op Apply(uint32_t source, int32_t offset, int32_t value) {
    const std::array ops = {Op{OpKind::kSet, source, offset, 0, value},
                            Op{OpKind::kMulAdd, source + 5, offset + 1, offset, 1}};
    const auto rule = [&](const PassContext& context, std::span<const Op> in,
                          std::vector<Op>& out) {
      ++runs_;
      out.push_back(in[1]);
      context.Record(Rewrite::kDeadStore, in[1].source);
      context.Decline(Pass::kLeap, in[0].source, "reason");
      return in.size();
    };
    std::vector<Op> out;
    EXPECT_EQ(cache_.Apply(ops, out, rule), 2);
    return out.at(0);
  }

  int runs_ = 0;
  std::vector<RewriteRecord> log_;
  std::vector<Remark> remarks_;
  PassContext context_ = {.passes = {}, .log = &log_, .remarks = &remarks_};
  RewriteCache cache_{context_};
};

TEST_F(RewriteCacheTest, ReplaysOnOtherCellsWithTheirSources) {
  Apply(10, 3, 7);
  const Op replayed = Apply(100, -20, 7);
  EXPECT_EQ(runs_, 1);
  EXPECT_EQ(replayed.offset, -19);
  EXPECT_EQ(replayed.arg, -20);
  EXPECT_EQ(uint32_t{replayed.source}, 105);
  EXPECT_EQ(log_.at(1).source, 105);
  EXPECT_EQ(remarks_.at(1).source, 100);
}

TEST_F(RewriteCacheTest, RunsTheRuleAgainForOtherCode) {
  Apply(10, 3, 7);
  Apply(10, 3, 8);
  EXPECT_EQ(runs_, 2);
}

TEST_F(RewriteCacheTest, RunsTheRuleEveryTimeUnderAProfile) {
  LoopProfile profile;
  context_.profile = &profile;
  Apply(10, 3, 7);
  Apply(100, 3, 7);
  EXPECT_EQ(runs_, 2);
}

}  // namespace
}  // namespace bfbench
