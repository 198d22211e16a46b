// Loops are summarised by what they do. Each here would take 2^64 trips or so if run as written, so
// it finishes only if the summary is found, however it is spelt.
#include "tests/backends/finished.h"

namespace bfbench {
namespace {

constexpr uint64_t kHuge = ~uint64_t{0};

// The same program with its cells `spacing` apart, and mirrored if that is negative.
std::string Respaced(std::string_view text, int spacing) {
  std::string result;
  for (const char command : text) {
    result += command == '>'   ? Moves(spacing)
              : command == '<' ? Moves(-spacing)
                               : std::string(1, command);
  }
  return result;
}

void ExpectCells(std::string_view text, std::string_view input,
                 const std::vector<uint64_t>& cells) {
  for (const Backend* backend : OptimizingBackends()) {
    for (const int spacing : {1, -1, 3, -7}) {
      SCOPED_TRACE(testing::Message() << backend->name << ' ' << spacing << ' ' << text);
      const Finished run(*backend, Respaced(text, spacing), {.dialect = {.cell_bits = 64}}, input);
      for (int index = 0; index < std::ssize(cells); ++index) {
        EXPECT_EQ(run.tape.CellAt(int64_t{index} * spacing), cells[index]) << "cell " << index;
      }
    }
  }
}

// Leaves the largest value in cell 0 and the second byte of input in cell 1.
const std::string kSetUp = ",->,<";
const std::string kZeroAndSeven("\0\7", 2);

TEST(Spelling, Division) {
  for (const char* loop : {"[->>+<-[>>>]>[[-<+>]>+>>]<<<<<]",      // Count the remainder first,
                           "[>->+<<->[>>>]>[>+<[<+>-]>>>]<<<<<]",  // or in another order,
                           "[->-[>+>>]>[+[-<+>]>+>>]<<<<<]",       // or only while it is not full,
                           // or test with a flag and a copy instead of by moving.
                           "[->->+>>+<<<[->>>>+>+<<<<<]>>>>>[-<<<<<+>>>>>]<[[-]<->]<"
                           "[-<+<[-<+>]>>]<<<<]"}) {
    ExpectCells(kSetUp + loop, kZeroAndSeven, {0, 7 - kHuge % 7, kHuge % 7, kHuge / 7});
  }
}

TEST(Spelling, SubtractionThatStopsAtZero) {
  const std::string both_huge = ",->,----------<";
  const std::string zeros(2, '\0');
  for (const char* loop :
       {"[->[->+>+<<]>[-<+>]>[[-]<<->>]<<<]", "[>[>>+<+<-]>>[<<+>>-]<[<->[-]]<<-]"}) {
    ExpectCells(both_huge + loop, zeros, {0, 0});
    ExpectCells(",---------->,-<" + std::string(loop), zeros, {0, 9});
  }
}

TEST(Spelling, Multiplication) {
  for (const char* loop : {"[->[->+>+<<]>>[-<<+>>]<<<]", "[>[>>+<<-]>>[<+<+>>-]<<<-]"}) {
    ExpectCells(kSetUp + loop, kZeroAndSeven, {0, 7, kHuge * 7, 0});
  }
}

TEST(Spelling, SumOfASeries) {
  ExpectCells(",-[[->+>+<<]>>[-<<+>>]<<-]", kZeroAndSeven, {0, uint64_t{1} << 63, 0});
}

}  // namespace
}  // namespace bfbench
