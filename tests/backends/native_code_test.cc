#include <gmock/gmock.h>

#include <fstream>
#include <map>

#include "backends/jit/listings.h"
#include "frontend/passes/pipeline.h"
#include "tests/backends/finished.h"

namespace bfbench {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// The permissions of each executable mapping that no file backs, by its addresses.
std::map<std::string, std::string> AnonymousCode() {
  std::map<std::string, std::string> found;
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    const std::string permissions = line.substr(line.find(' ') + 1, 3);
    if (permissions[2] == 'x' && line.find_first_of("/[") == line.npos)
      found[line.substr(0, line.find(' '))] = permissions;
  }
  return found;
}

class NativeCodeTest : public testing::Test {
 protected:
  void SetUp() override {
    if (!kJitBackend.availability().ok()) GTEST_SKIP();
  }

  // The permissions of each mapping of code that the test has made.
  std::vector<std::string> NewCode() const {
    std::vector<std::string> found;
    for (const auto& [addresses, permissions] : AnonymousCode()) {
      if (!before_.contains(addresses)) found.push_back(permissions);
    }
    return found;
  }

  // What `tiered` prints, and whether it has native code by the end.
  std::pair<std::string, bool> RunTiered(std::string_view text, const std::string& input) const {
    const Prepared executable = Compile(kTieredBackend, {"a.b", text}, {});
    EXPECT_THAT(NewCode(), IsEmpty());
    MemoryStreams streams(input);
    EXPECT_EQ(Execute(**executable, streams).ending, Ending::kHalted);
    return {streams.output(), !NewCode().empty()};
  }

 private:
  std::map<std::string, std::string> before_ = AnonymousCode();  // An emulator has some.
};

// Bytes that are not 0, and differ from their neighbours.
std::string VariedBytes(int count) {
  std::string bytes;
  for (int index = 0; index < count; ++index) bytes += static_cast<char>(10 + index % 241);
  return bytes;
}

TEST_F(NativeCodeTest, IsNotWritableAndGoesWithItsOwner) {
  Prepared executable = Compile(kJitBackend, {"a.b", ",[.,]"}, {});
  EXPECT_THAT(NewCode(), ElementsAre("r-x"));
  executable->reset();
  EXPECT_THAT(NewCode(), IsEmpty());
}

TEST_F(NativeCodeTest, TieredCompilesOnlyWhatIsHot) {
  for (const auto& [length, compiled] : {std::pair(10, false), std::pair(100'000, true)}) {
    const std::string input = VariedBytes(length);
    EXPECT_EQ(RunTiered(",[.,]", input), std::pair(input, compiled));
  }
}

TEST_F(NativeCodeTest, TieredComesBackForWhatItLeftOut) {
  // Prints each byte but 1, less one.
  const std::string text = ",[-[.[-]],]";
  const std::string early(100'000, '\1');
  ASSERT_EQ(RunTiered(text, early), std::pair(std::string(), true));
  EXPECT_EQ(RunTiered(text, early + "b\1c" + std::string(100'000, 'd')),
            std::pair("ab" + std::string(100'000, 'c'), true));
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
  RewriteCounts rewrites = {};
  const Options options = {
      .dialect = {}, .passes = PassSet::Level(2).With(Pass::kIfs), .rewrites = &rewrites};
  EXPECT_EQ(Finished(kTieredBackend, text, options, input).output,
            Finished(kFoldedBackend, text, options, input).output);
  EXPECT_GT(rewrites[static_cast<int>(Rewrite::kTailsDuplicated)], 0);
}

TEST_F(NativeCodeTest, AShiftStoresItsLastZeroWhereverItStops) {
  for (int length = 0; length < 12; ++length) {
    // Moves the second cell of each record into the record before.
    const std::string text = ">>,[>,>,]<<[<<]>>[>[-<<+>>]>]";
    const std::string input = VariedBytes(2 * length);
    const Finished run(kJitBackend, text, {}, input);
    for (int record = 0; record <= length; ++record) {
      EXPECT_EQ(run.tape.CellAt(2 * record + 1), record < length ? input[2 * record + 1] : 0)
          << length;
    }
  }
}

bool HasSweep(const std::string& text, const Options& options) {
  const Program program = Translate({"a.b", text}, options.dialect, {options.passes}).value();
  return jit::ListLir(program, options, LineIndex(text))->find("sweep") != std::string::npos;
}

TEST_F(NativeCodeTest, LongSweepsLeaveTheTapeAsThePlainLoopDoes) {
  constexpr int kRecords = 203;
  const std::string input = VariedBytes(kRecords);
  for (const int bits : {8, 16, 32, 64}) {
    const Options options = {.dialect = {.cell_bits = bits}};
    for (const int stride : {1, -1, 2, -2, 3, 4, -4, 8, -8}) {
      for (const int other : {0, stride - stride / std::abs(stride), stride}) {
        SCOPED_TRACE(testing::Message() << bits << " bits, stride " << stride << ", " << other);
        // The last record holds 1, so that a loop which takes 1 from the next record ends too.
        const std::string text = ",[" + Moves(stride) + ",]+" + Moves(-stride * kRecords) + "[---" +
                                 Moves(other) + "-" + Moves(stride - other) + "]";
        // A sweep's records tile a word, and it may not add to the next one.
        const bool can_sweep = 64 / bits % stride == 0 && other != stride;
        EXPECT_EQ(HasSweep(text, options), can_sweep && CanSweep(options.vectors));

        const Finished plain(kFoldedBackend, text, options, input);
        const Finished swept(kJitBackend, text, options, input);
        ASSERT_EQ(swept.pointer, plain.pointer);
        for (int64_t cell = -9 * int64_t{kRecords}; cell < 9 * int64_t{kRecords}; ++cell) {
          ASSERT_EQ(swept.tape.CellAt(cell), plain.tape.CellAt(cell)) << cell;
        }
      }
    }
  }
}

}  // namespace
}  // namespace bfbench
