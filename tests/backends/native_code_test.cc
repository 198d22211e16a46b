#include <gmock/gmock.h>

#include <fstream>

#include "tests/backends/finished.h"

namespace bfbench {
namespace {

class NativeCodeTest : public testing::Test {
 protected:
  void SetUp() override {
    if (!kJitBackend.availability().ok()) GTEST_SKIP();
  }
};

// The permissions of each executable mapping that no file backs.
std::vector<std::string> AnonymousCode() {
  std::vector<std::string> found;
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    const std::string permissions = line.substr(line.find(' ') + 1, 3);
    if (permissions[2] == 'x' && line.find_first_of("/[") == line.npos)
      found.push_back(permissions);
  }
  return found;
}

TEST_F(NativeCodeTest, IsNotWritableAndGoesWithItsOwner) {
  Prepared executable = Compile(kJitBackend, {"a.b", ",[.,]"}, {});
  EXPECT_THAT(AnonymousCode(), testing::ElementsAre("r-x"));
  executable->reset();
  EXPECT_THAT(AnonymousCode(), testing::IsEmpty());
}

TEST_F(NativeCodeTest, TieredCompilesOnlyWhatIsHot) {
  for (const auto& [length, compiled] : {std::pair(10, false), std::pair(100'000, true)}) {
    const Prepared executable = Compile(kTieredBackend, {"a.b", ",[.,]"}, {});
    const std::string input(length, 'x');
    MemoryStreams streams(input);
    EXPECT_EQ(Execute(**executable, streams).ending, Ending::kHalted);
    EXPECT_EQ(streams.output(), input);
    EXPECT_EQ(!AnonymousCode().empty(), compiled);
  }
}

TEST_F(NativeCodeTest, TieredComesBackForWhatItLeftOut) {
  // Prints each byte but 1, less one. It is compiled long before the first such byte.
  const std::string late = std::string(100'000, '\1') + "b\1c" + std::string(100'000, 'd');
  EXPECT_EQ(Finished(kTieredBackend, ",[-[.[-]],]", {}, late).output,
            "ab" + std::string(100'000, 'c'));
}

TEST_F(NativeCodeTest, TieredComesBackWhenAScratchCellIsNotClear) {
  // Reads records of a value, a scratch cell and a sum, copies each value through the scratch cell
  // on the way back, and prints the sums.
  const std::string text = ">>>,[>,>>,]<<<[[->+<]>[-<+>>+<]<<<<]>>>[>>.>]";
  std::string input;
  std::string sums;
  for (int record = 0; record < 20'000; ++record) {
    const char scratch = record == 100 || record == 7 ? 5 : 0;
    input += {'a', scratch};
    sums += static_cast<char>('a' + scratch);
  }
  RewriteCounts rewrites = {};
  EXPECT_EQ(Finished(kTieredBackend, text, {.dialect = {}, .rewrites = &rewrites}, input).output,
            sums);
  EXPECT_GT(rewrites[static_cast<int>(Rewrite::kValueAssumed)], 0);
}

TEST_F(NativeCodeTest, TieredCompilesCopiesOfALoopOnce) {
  const std::string part(50'000, 'x');
  const auto blocks_merged = [&](const std::string& text) {
    RewriteCounts rewrites = {};
    const Finished run(kTieredBackend, text, {.dialect = {}, .rewrites = &rewrites},
                       part + '\0' + part);
    return std::pair(run.output.size(), rewrites[static_cast<int>(Rewrite::kBlockMerged)]);
  };
  const std::string loop = ",[[->+<]>[-<+>]<.,]";
  const uint64_t for_one = blocks_merged(loop).second;
  EXPECT_GT(for_one, 0);
  EXPECT_EQ(blocks_merged(loop + ">>>" + loop), std::pair(2 * part.size(), for_one));
}

TEST_F(NativeCodeTest, AForkedSearchDoesNotTakeTheCellsItPassedForNonzero) {
  // Reads two cells, searches them for a 1, and prints the cell before that unless it is zero.
  const std::string text = ",[>[-]>,>,>[-]+<<-[+>-]+<[.[-]]>>>>,]";
  std::string input;
  for (int trip = 0; trip < 20'000; ++trip) {
    input += {'x', static_cast<char>(trip % 3), static_cast<char>(trip / 3 % 3)};
  }
  RewriteCounts rewrites = {};
  EXPECT_EQ(Finished(kTieredBackend, text, {.dialect = {}, .rewrites = &rewrites}, input).output,
            Finished(kFoldedBackend, text, {}, input).output);
  EXPECT_GT(rewrites[static_cast<int>(Rewrite::kTailsDuplicated)], 0);
}

TEST_F(NativeCodeTest, WhatAForkLearnsHoldsOnlyForTheFirstTripOfAnInnerLoop) {
  // The innermost if tests the same cell as the one that forks, and runs only on the first trip.
  const std::string text = ",[>,[>[-]++++++[>[->+<]+<<[>>++++>>>>+<<<<<<[-]]>-]<[-]]>>>.<<<<,]";
  std::string input;
  for (int trip = 0; trip < 20'000; ++trip) input += {'x', static_cast<char>(trip % 2)};
  const Options options = {.dialect = {}, .passes = PassSet::Level(2).With(Pass::kIfs)};
  EXPECT_EQ(Finished(kTieredBackend, text, options, input).output,
            Finished(kFoldedBackend, text, options, input).output);
}

TEST_F(NativeCodeTest, AShiftStoresItsLastZeroWhereverItStops) {
  for (int length = 0; length < 12; ++length) {
    // Moves the second cell of each record into the record before.
    const std::string text = ">>,[>,>,]<<[<<]>>[>[-<<+>>]>]";
    const std::string input(2 * length, 'x');
    const Finished run(kJitBackend, text, {}, input);
    for (int record = 0; record <= length; ++record) {
      EXPECT_EQ(run.tape.CellAt(2 * record + 1), record < length ? 'x' : 0) << length;
    }
  }
}

TEST_F(NativeCodeTest, LongSweepsLeaveTheTapeAsThePlainLoopDoes) {
  const std::string input(20'003, 'x');
  for (const int bits : {8, 16, 32, 64}) {
    for (const int stride : {1, -1, 2, -2, 3, 4, -4, 8, -8}) {
      // Also into the next record, which no sweep may do.
      for (const int other : {0, stride - stride / std::abs(stride), stride}) {
        const std::string text = ",[" + Moves(stride) + ",]" + Moves(-stride * std::ssize(input)) +
                                 "[---" + Moves(other) + "-" + Moves(stride - other) + "]";
        const Options options = {.dialect = {.cell_bits = bits}, .warm_up = 0.1};
        const std::string ending = other == stride ? "\1" : "x";
        const Finished plain(kFoldedBackend, text, options, input.substr(1) + ending);
        const Finished swept(kTieredBackend, text, options, input.substr(1) + ending);
        ASSERT_EQ(swept.pointer, plain.pointer) << text.substr(text.rfind('['));
        for (int64_t cell = -170'000; cell < 170'000; ++cell) {
          ASSERT_EQ(swept.tape.CellAt(cell), plain.tape.CellAt(cell)) << bits << ' ' << stride;
        }
      }
    }
  }
}

}  // namespace
}  // namespace bfbench
