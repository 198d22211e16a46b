#include <gmock/gmock.h>

#include "tests/frontend/passes/optimized.h"

namespace bfbench {
namespace {

using testing::HasSubstr;
using testing::Not;

// Adds [0] to [1], but for 4 or more it takes 4 off and carries into [2].
constexpr std::string_view kCarry = "[->+<[->+<[->+<[->--->+<<[->+<]]]]]";

TEST(Tables, LookUpADigitAndItsCarry) {
  EXPECT_EQ(Optimized(kCarry, PassSet::Level(3)),
            "[1] = [1] + lookup([0],{0,1,2,3,0,1,...}), [2] = [2] + lookup([0],{0,0,0,0,1,1,...}); "
            "[0] = 0");
}

TEST(Tables, KeepAnotherCellAsAFactor) {
  EXPECT_EQ(Optimized("[->+<[->++<[->[-]<[->+++<[->+<[->[-]+<[->++<[-]]]]]]]]", PassSet::Level(3)),
            "[1] = lookup([0],{0,1,3,0,3,4,1,3,3,...}) + [1]*lookup([0],{1,1,1,0,0,...}); [0] = 0");
}

TEST(Tables, LeaveWiderCells) {
  EXPECT_THAT(Optimized(kCarry, PassSet::Level(3), 16), Not(HasSubstr("lookup")));
}

TEST(Tables, LeaveAFormulaOfTwoCells) {
  EXPECT_THAT(Optimized(">>>[-]<<<[->[->+>+<<]>>[-<<+>>]<<<]", PassSet::Level(3)),
              Not(HasSubstr("lookup")));
}

}  // namespace
}  // namespace bfbench
