#include "frontend/analysis/algebra.h"

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <vector>

namespace bfbench {
namespace {

class AlgebraTest : public testing::Test {
 protected:
  Algebra algebra_{CellWidth(8)};
  const Formula x_ = algebra_.Cell(0);
  const Formula y_ = algebra_.Cell(1);
  const Formula zero_ = algebra_.Constant(0);
  const Formula one_ = algebra_.Constant(1);
};

TEST_F(AlgebraTest, SumsHaveOneSpellingAndWrap) {
  EXPECT_EQ(algebra_.Add(x_, y_), algebra_.Add(y_, x_));
  EXPECT_EQ(algebra_.Subtract(algebra_.Add(x_, y_), x_), y_);
  EXPECT_EQ(algebra_.Scale(algebra_.Scale(x_, 16), 16), zero_);
  EXPECT_EQ(algebra_.Plus(one_, 255), zero_);
  EXPECT_NE(x_, y_);
}

TEST_F(AlgebraTest, ProductsCommuteAndDistribute) {
  EXPECT_EQ(algebra_.Product(algebra_.Plus(x_, 2), y_),
            algebra_.AddScaled(algebra_.Product(y_, x_), y_, 2));
}

TEST_F(AlgebraTest, AChoiceThatChangesNothingGoes) {
  EXPECT_EQ(algebra_.Select(x_, algebra_.Add(y_, x_), y_), algebra_.Add(y_, x_));
  EXPECT_EQ(algebra_.Select(x_, zero_, x_), zero_);
  EXPECT_NE(algebra_.AsAtom(algebra_.Select(x_, y_, one_), NodeKind::kSelect), nullptr);
}

TEST_F(AlgebraTest, AFlagIsAMinimumAndAChainExtendsIt) {
  EXPECT_EQ(algebra_.Select(x_, one_, zero_), algebra_.Min(x_, one_));
  const Formula inner = algebra_.Min(algebra_.Plus(x_, -1), algebra_.Constant(3));
  EXPECT_EQ(algebra_.Select(x_, algebra_.Plus(inner, 1), zero_),
            algebra_.Min(x_, algebra_.Constant(4)));
}

TEST_F(AlgebraTest, KnowsTheCellsInsideAnAtom) {
  const Formula nested = algebra_.Quotient(algebra_.Min(x_, y_), algebra_.Constant(3));
  EXPECT_TRUE(algebra_.UsesCell(nested, [](int32_t offset) { return offset == 1; }));
  EXPECT_FALSE(algebra_.UsesCell(nested, [](int32_t offset) { return offset == 2; }));
}

TEST_F(AlgebraTest, IsExhaustedByFormulasThatKeepGrowing) {
  EXPECT_FALSE(algebra_.exhausted());
  Formula formula = x_;
  for (int step = 0; step < 1000; ++step) formula = algebra_.Quotient(y_, formula);
  EXPECT_TRUE(algebra_.exhausted());
}

// Builds random formulas, and beside each its value on one tape, by the meaning of the nodes.
TEST(AlgebraPropertyTest, NoSimplificationChangesAValue) {
  struct Pair {
    Formula formula;
    uint64_t value;
  };
  std::mt19937_64 random(1);
  for (int round = 0; round < 2000; ++round) {
    const CellWidth width(8 << round % 4);
    const auto any_value = [&] {
      return width.Wrap(random() % 8 == 0 ? random() : random() % 5 - 1);
    };
    Algebra algebra(width);
    const std::array tape = {any_value(), any_value(), any_value()};
    std::vector<Pair> pool = {{algebra.Constant(0), 0}, {algebra.Constant(1), 1}};
    for (int cell = 0; cell < std::ssize(tape); ++cell)
      pool.push_back({algebra.Cell(cell), tape[cell]});

    for (int step = 0; step < 10; ++step) {
      constexpr int kFirst = static_cast<int>(NodeKind::kAddConstant);
      constexpr int kKinds = static_cast<int>(NodeKind::kSelect) - kFirst + 1;
      const auto kind = static_cast<NodeKind>(kFirst + random() % kKinds);
      const Pair a = pool[random() % pool.size()];
      const Pair b = pool[random() % pool.size()];
      const Pair c = pool[random() % pool.size()];
      const uint64_t constant = any_value();
      pool.push_back({algebra.Make(kind, a.formula, b.formula, c.formula, constant),
                      width.Wrap(Compute(kind, a.value, b.value, c.value, constant))});
      const Formula evaluated = algebra.ReplaceCells(pool.back().formula, [&](int32_t cell) {
        return std::optional(algebra.Constant(tape[cell]));
      });
      ASSERT_TRUE(evaluated.Is(pool.back().value)) << "round " << round << ", step " << step;
    }
  }
}

}  // namespace
}  // namespace bfbench
