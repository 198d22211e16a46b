#include "harness/profile/profile.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "frontend/parser.h"

namespace bfbench {
namespace {

Profile Profiled(std::string_view text, std::string_view input = "", const Dialect& dialect = {},
                 const Limits& limits = {}) {
  MemoryStreams streams(input);
  return RunProfiled({"t.b", text}, dialect, streams, limits, 1 << 16).value();
}

TEST(Profile, CountsEntriesTripsAndWork) {
  const Profile profile = Profiled("++++[>+++[-]<-] never: [.]");
  ASSERT_EQ(profile.loops.size(), 3);
  const ProfiledLoop& outer = profile.loops[0];
  const ProfiledLoop& inner = profile.loops[1];
  EXPECT_EQ(std::tuple(outer.open, outer.close, outer.entries, outer.trips),
            std::tuple(4, 14, 1, 4));
  EXPECT_EQ(std::tuple(inner.entries, inner.trips), std::tuple(4, 12));
  EXPECT_EQ(inner.own_work, 4 + 12 * 2);
  EXPECT_EQ(outer.own_work, 1 + 4 * 7);
  EXPECT_EQ(outer.total_work, 57);
  EXPECT_EQ(profile.work, 4 + 57 + 1);
}

TEST(Profile, AShebangIsNoWork) { EXPECT_EQ(Profiled("#!/bin/x --y\n++").work, 2); }

TEST(Profile, FindsWhatTheProgramNeeds) {
  const Profile profile = Profiled(",[<<+>>-],,>>>[>+<-]-.", "a");
  EXPECT_EQ(profile.leftmost, -2);
  EXPECT_EQ(profile.rightmost, 3) << "a loop that makes no trip touches nothing";
  EXPECT_EQ(profile.reads_past_end, 2);
  EXPECT_EQ(profile.bytes_written, 1);
  EXPECT_EQ(profile.first_wrap, 20);
}

TEST(Profile, WrappingDependsOnTheWidth) {
  constexpr std::string_view kMakes256 = "++++++++++++++++[>++++++++++++++++<-]";
  EXPECT_EQ(Profiled(kMakes256).wrapping_places, 1);
  EXPECT_EQ(Profiled(kMakes256, "", {.cell_bits = 16}).wrapping_places, 0);
  EXPECT_EQ(Profiled("-[-]", "", {.cell_bits = 32}).loops[0].trips, UINT32_MAX);
  EXPECT_EQ(Profiled("++[>-[-]<-]", "", {.cell_bits = 64}).loops[1].trips, UINT64_MAX);
}

TEST(Profile, KeepsWhatItHasWhenALimitStopsTheProgram) {
  const Profile reader = Profiled("+[,+]", "", {}, {.reads_past_end = 50});
  EXPECT_EQ(reader.outcome.ending, Ending::kReadLimit);
  EXPECT_EQ(reader.loops[0].trips, 50);
  const Profile walker = Profiled("+[<+]");
  EXPECT_EQ(walker.outcome.ending, Ending::kTapeLimit);
  EXPECT_LT(walker.leftmost, -65536);
  EXPECT_EQ(Profiled("+[]", "", {}, {.timeout_seconds = 0.01}).outcome.ending, Ending::kTimeout);
}

// One command at a time, with no short cuts.
struct Plain {
  double commands = 0;
  std::map<uint32_t, uint64_t> times_run;
  std::map<int64_t, uint8_t> tape = {{0, 0}};
  bool wrapped = false;

  bool Halts(const std::string& text) {
    const std::vector<Op> ops = Parse({"", text}, {}, Runs::kOneOpPerCommand)->ops;
    int64_t at = 0;
    for (size_t index = 0; index < ops.size(); ++index) {
      const Op& op = ops[index];
      if (++commands > 20'000) return false;
      ++times_run[op.source];
      if (op.kind == OpKind::kMove) at += op.arg;
      uint8_t& cell = tape[at];
      if (op.kind == OpKind::kAdd) wrapped |= __builtin_add_overflow(cell, op.value, &cell);
      if (op.opens() ? cell == 0 : op.closes() && cell != 0) index = op.arg;
    }
    return true;
  }
};

TEST(Profile, AgreesWithCountingEveryCommand) {
  const std::array pieces = {
      "+++",   "+",        "-",       ">",      ">>",   "<",     "[-]",         "[---]",
      "[>]",   "[<<]",     "[->++<]", "[<+>+]", "[--]", "[-<+]", "[->+<-<+>+]", "[>+++[->+<]<-]",
      "[><-]", "[-<<>+>]", "[<>>]",   "[-+-]",  "."};
  std::mt19937 random(1);
  int halted = 0;
  for (int trial = 0; trial < 500; ++trial) {
    std::string text;
    for (int piece = 0; piece < 8; ++piece) text += pieces[random() % pieces.size()];
    Plain plain;
    if (!plain.Halts(text)) continue;
    ++halted;
    SCOPED_TRACE(text);
    const Profile profile = Profiled(text);
    EXPECT_EQ(profile.work, plain.commands);
    EXPECT_EQ(profile.first_wrap.has_value(), plain.wrapped);
    EXPECT_EQ(profile.leftmost, plain.tape.begin()->first);
    EXPECT_EQ(profile.rightmost, plain.tape.rbegin()->first);
    for (const ProfiledLoop& loop : profile.loops) {
      EXPECT_EQ(loop.entries, plain.times_run[loop.open]);
      EXPECT_EQ(loop.trips, plain.times_run[loop.close]);
    }
  }
  EXPECT_GT(halted, 300);
}

}  // namespace
}  // namespace bfbench
