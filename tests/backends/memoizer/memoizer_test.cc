#include "backends/memoizer/memoizer.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "tests/backends/finished.h"

namespace bfbench::memoizer {
namespace {

TEST(Chunk, TouchesExactlyItsBytes) {
  std::array<uint8_t, Chunk::kMaxBytes + 2> from;
  std::iota(from.begin(), from.end(), 1);
  for (int32_t bytes = 1; bytes <= Chunk::kMaxBytes; ++bytes) {
    decltype(from) to = {};
    decltype(from) expected = {};
    std::copy_n(&from[1], bytes, &expected[1]);
    const auto second_of = [](auto& array) { return reinterpret_cast<std::byte*>(&array[1]); };
    const Chunk chunk = Chunk::Load(second_of(from), bytes);
    chunk.Store(second_of(to), bytes);
    EXPECT_EQ(to, expected) << bytes;
    EXPECT_TRUE(Chunk::Load(second_of(to), bytes) == chunk) << bytes;
  }
}

// A full table has many collisions, among both the chunks and the states.
TEST(Transducer, FindsEachTransitionOfAFullTableAndNoOther) {
  const auto chunk_of = [](uint32_t number) {
    return Chunk::Load(reinterpret_cast<const std::byte*>(&number), sizeof number);
  };
  constexpr uint32_t kStates = 64;
  Transducer table;
  uint32_t count = 0;
  for (; !table.is_full(); ++count) {
    const auto from = static_cast<StateId>(count % kStates);
    table.Add({chunk_of(count / kStates), chunk_of(count), 0, from, Side::kLeft, false}, count);
  }
  for (uint32_t number = 0; number < count; ++number) {
    const auto [found, to] = table.Find(number % kStates, chunk_of(number / kStates));
    ASSERT_NE(found, nullptr);
    EXPECT_TRUE(found->finished == chunk_of(number));
    EXPECT_EQ(to, number);
    EXPECT_EQ(table.Find(kStates + number, chunk_of(number / kStates)).first, nullptr);
    EXPECT_EQ(table.Find(number % kStates, chunk_of(count + number)).first, nullptr);
  }
}

TEST(Policy, GivesUpOnStepsOfOneTripHoweverDearTheTrip) {
  Policy policy(/*record_bytes=*/2, /*cycles_per_trip=*/500);
  EXPECT_LE(policy.GainOfStep(1, false), 0);
  EXPECT_GT(policy.GainOfStep(2, false), 0);
  policy.NoteNewStep(policy.most_ops_in_step(), 0);
  EXPECT_TRUE(policy.has_given_up());
}

TEST(Policy, NarrowsOnlyATableThatFilledWithoutPaying) {
  Policy policy(/*record_bytes=*/2, /*cycles_per_trip=*/20);
  policy.NoteKnownSteps(1000, 0, 1000);
  ASSERT_TRUE(policy.Review(4));
  ASSERT_EQ(policy.window().bytes(), 6);
  policy.NoteNewStep(10, 0);
  policy.NoteKnownSteps(1000, 0, 100'000);
  policy.NoteFullTable();
  EXPECT_EQ(policy.window().bytes(), 6);
  policy.NoteNewStep(10, 0);
  policy.NoteFullTable();
  EXPECT_EQ(policy.window().bytes(), 4);
  policy.NoteNewStep(10, 0);
  policy.NoteFullTable();
  EXPECT_TRUE(policy.has_given_up());
}

// Records are a marker and a digit. Each round walks left, and at each digit that is not zero takes
// one from it and from those that follow, up to a zero, to which it adds one.
constexpr const char* kReadRecords = ">>,[>,>,]";
constexpr int kSpareRecords = 40;  // Of zeros at the right end, for carries to end in.
const std::string kRound = Moves(-2 * kSpareRecords) + "[->[->>]+<[<<]+<<]>>[>>]";

std::string Records(int count, int base) {
  std::mt19937 random(count);
  std::string input;
  while (count-- > 0) input += {'\1', static_cast<char>(random() % base)};
  return input;
}

std::string Ended(const std::string& records) { return records + Records(kSpareRecords, 1) + '\0'; }

class MemoizerTest : public testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    if (!kTieredBackend.availability().ok()) GTEST_SKIP();
  }

  void ExpectAsInterpreted(const std::string& text, const std::string& input) {
    const Finished run(kTieredBackend, text, options_, input);
    const Finished plain(kFoldedBackend, text, {.dialect = options_.dialect, .passes = {}}, input);
    EXPECT_EQ(run.output, plain.output);
    EXPECT_EQ(run.pointer, plain.pointer);
    for (int64_t cell = -100; cell < std::ssize(input) + 100; ++cell) {
      ASSERT_EQ(run.tape.CellAt(cell), plain.tape.CellAt(cell)) << cell;
    }
  }

  uint64_t Fired(Rewrite rewrite) const { return rewrites_[static_cast<int>(rewrite)]; }

  RewriteCounts rewrites_ = {};
  Options options_ = {.dialect = {.cell_bits = GetParam()},
                      .passes = PassSet::Level(kMaxOptLevel).Without(Pass::kSpecialize),
                      .warm_up = 0.01,
                      .rewrites = &rewrites_};
};

TEST_P(MemoizerTest, AWalkWithCarriesGetsAWiderWindow) {
  ExpectAsInterpreted(std::string(kReadRecords) + kRound, Ended(Records(20'000, 2)));
  EXPECT_GT(Fired(Rewrite::kLoopMemoized), 0);
  EXPECT_GT(Fired(Rewrite::kWindowChanged), 0);
}

TEST_P(MemoizerTest, TheLoopAroundItGoesOnCallingIt) {
  ExpectAsInterpreted(
      std::string(kReadRecords) + ">>>>>>>>>>,[<<<<<<<<<<" + kRound + "<.>>>>>>>>>>>,]",
      Ended(Records(300, 2)) + std::string(200, '\1'));
  EXPECT_GT(Fired(Rewrite::kLoopMemoized), 0);
}

TEST_P(MemoizerTest, DigitsThatStopRepeatingGoBackToNativeCode) {
  ExpectAsInterpreted(std::string(kReadRecords) + kRound,
                      Ended(Records(4000, 40) + Records(5000, 2)));
  EXPECT_GT(Fired(Rewrite::kLoopMemoized), 0);
}

TEST_P(MemoizerTest, CanBeSwitchedOff) {
  options_.passes = options_.passes.Without(Pass::kMemoize);
  ExpectAsInterpreted(std::string(kReadRecords) + kRound, Ended(Records(2000, 2)));
  EXPECT_EQ(Fired(Rewrite::kLoopMemoized), 0);
}

// Each trip lays the next record, with the opposite digit.
TEST_P(MemoizerTest, MeetsTheEndOfTheTape) {
  if (GetParam() > 16) GTEST_SKIP() << "its records are too wide";
  options_.passes = PassSet::Level(2).With(Pass::kMemoize);
  MemoryStreams streams("");
  const Prepared endless =
      Compile(kTieredBackend, {"a.b", "+[>>>+>+<<<[>>>-<<]<[<]>>>>]"}, options_);
  EXPECT_EQ(
      Execute(*endless.value(), streams, {.timeout_seconds = 30}, /*tape_cells=*/50'000).ending,
      Ending::kTapeLimit);
  EXPECT_GT(Fired(Rewrite::kLoopMemoized), 0);
}

// Two 64-bit cells are too wide a record.
INSTANTIATE_TEST_SUITE_P(Widths, MemoizerTest, testing::Values(8, 16, 32));

}  // namespace
}  // namespace bfbench::memoizer
