#include <cmath>
#include <stdexcept>

#include "tests/capi/support.h"

namespace bfbench {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string Refusal(bfbench_status status, const char* source, const bfbench_options& options) {
  const Program earlier = Compiled("");
  bfbench_program* program = earlier.get();
  bfbench_report report;
  EXPECT_EQ(bfbench_compile(source, 3, &options, &program, &report), status);
  EXPECT_EQ(program, nullptr);
  return report.message;
}

TEST(CompileTest, SaysWhatIsWrong) {
  EXPECT_THAT(Refusal(BFBENCH_BAD_PROGRAM, "+\n]", {.name = "a.b"}), StartsWith("a.b:2:1: "));
  EXPECT_THAT(Refusal(BFBENCH_BAD_ARGUMENT, nullptr, {}), HasSubstr("source is null"));
  EXPECT_THAT(Refusal(BFBENCH_BAD_ARGUMENT, "+++", {.cell_bits = 12}), HasSubstr("cell_bits"));
  EXPECT_THAT(Refusal(BFBENCH_BAD_ARGUMENT, "+++", {.eof = 3}), HasSubstr("eof is 3"));
  EXPECT_THAT(Refusal(BFBENCH_BAD_ARGUMENT, "+++", {.backend = "c"}), HasSubstr("one of naive, "));
  EXPECT_EQ(bfbench_compile("", 0, nullptr, nullptr, nullptr), BFBENCH_BAD_ARGUMENT);
}

TEST(CompileTest, CutsALongMessageBetweenCharacters) {
  std::string name;
  for (int count = 0; count < 300; ++count) name += "é";
  EXPECT_EQ(Refusal(BFBENCH_BAD_PROGRAM, "[[[", {.name = name.c_str()}), name.substr(0, 510));
}

TEST(CompileTest, OptionsChooseTheDialect) {
  const std::string probe = std::string(256, '+') + "[>+<[-]]>.>++,.";
  EXPECT_EQ(RunOn(Compiled(probe)).output, std::string(2, '\0'));
  EXPECT_EQ(RunOn(Compiled(probe, {.cell_bits = 16, .eof = BFBENCH_EOF_UNCHANGED})).output, "\1\2");
  EXPECT_EQ(RunOn(Compiled(probe, {.cell_bits = 64, .eof = BFBENCH_EOF_MINUS_ONE})).output,
            "\1\xff");
}

TEST(RunTest, ReportsWhatItReadAndWrote) {
  const Result result = RunOn(Compiled(",+.,+.."), "HAL");
  EXPECT_EQ(result.status, BFBENCH_OK);
  EXPECT_EQ(result.output, "IBB");
  EXPECT_EQ(result.report.bytes_read, 2);
  EXPECT_STREQ(result.report.message, "");
}

TEST(RunTest, TakesNullForAllThatIsOptional) {
  const Program program = Compiled(",+");
  EXPECT_EQ(bfbench_run(program.get(), nullptr, 0, nullptr, 0, nullptr, nullptr), BFBENCH_OK);
  const bfbench_callbacks none = {};
  EXPECT_EQ(bfbench_run_callbacks(Compiled(",.").get(), &none, nullptr, nullptr), BFBENCH_OK);
}

TEST(RunTest, RefusesBadArguments) {
  const Program program = Compiled("");
  EXPECT_EQ(bfbench_run(nullptr, "", 0, nullptr, 0, nullptr, nullptr), BFBENCH_BAD_ARGUMENT);
  EXPECT_EQ(bfbench_run(program.get(), nullptr, 1, nullptr, 0, nullptr, nullptr),
            BFBENCH_BAD_ARGUMENT);
  EXPECT_EQ(bfbench_run(program.get(), "", 0, nullptr, 1, nullptr, nullptr), BFBENCH_BAD_ARGUMENT);
  EXPECT_EQ(bfbench_run_callbacks(program.get(), nullptr, nullptr, nullptr), BFBENCH_BAD_ARGUMENT);
  EXPECT_EQ(RunOn(program, "", {.timeout_seconds = -1}).status, BFBENCH_BAD_ARGUMENT);
  EXPECT_EQ(RunOn(program, "", {.timeout_seconds = NAN}).status, BFBENCH_BAD_ARGUMENT);
  EXPECT_EQ(RunOn(program, "", {.tape_cells = UINT64_MAX}).status, BFBENCH_BAD_ARGUMENT);
  EXPECT_EQ(RunOn(program, "", {.timeout_seconds = INFINITY}).status, BFBENCH_OK);
}

TEST(RunTest, TheFirstByteTooManyEndsTheRun) {
  const Program counter = Compiled("+[.+]+[]");
  EXPECT_EQ(RunOn(Compiled("+.+."), "", {}, 2).status, BFBENCH_OK);
  for (const Result& result : {RunOn(counter, "", {}, 3), RunOn(counter, "", {.output_bytes = 3}),
                               RunWatched(counter, "", {.output_bytes = 3}, [] {})}) {
    EXPECT_EQ(result.status, BFBENCH_OUTPUT_LIMIT);
    EXPECT_EQ(result.output, "\1\2\3");
  }
  EXPECT_EQ(RunOn(counter, "", {}, 0).status, BFBENCH_OUTPUT_LIMIT);
  EXPECT_EQ(RunOn(Compiled("+[.]"), "", {}, 200'000).output, std::string(200'000, '\1'));
}

TEST(RunTest, ACallbackCanFailTheRun) {
  const Program program = Compiled("+.,[]+[]");
  for (const bfbench_callbacks& callbacks : std::vector<bfbench_callbacks>{
           {.read = [](void*, void*, size_t) { return ptrdiff_t{-1}; }},
           {.read = [](void*, void*, size_t room) { return static_cast<ptrdiff_t>(room + 1); }},
           {.write = [](void*, const void*, size_t) { return -1; }}}) {
    bfbench_report report;
    EXPECT_EQ(bfbench_run_callbacks(program.get(), &callbacks, nullptr, &report),
              BFBENCH_CALLBACK_FAILED);
    EXPECT_THAT(report.message, HasSubstr(callbacks.read != nullptr ? "read" : "write"));
  }
}

using EndingTest = BackendTest;

TEST_P(EndingTest, EachLimitKeepsTheOutputAndLeavesTheProgramFit) {
  // The input chooses among a runaway pointer, endless reading and an endless loop.
  const Program program = Compile("+.>,[[>+]]>,[[>,<]]>,[]+.");
  const bfbench_limits limits = {kLongSeconds, /*tape_cells=*/1000, /*eof_reads=*/5};
  const auto expect = [&](const Result& result, bfbench_status status, const char* message) {
    EXPECT_EQ(result.status, status);
    EXPECT_THAT(result.report.message, HasSubstr(message));
    EXPECT_EQ(RunOn(program, "", limits).output, "\1\1");
    return result.output;
  };
  EXPECT_EQ(expect(RunOn(program, "\1", limits), BFBENCH_TAPE_LIMIT, "1000 cells"), "\1");
  EXPECT_EQ(expect(RunOn(program, {"\0\1", 2}, limits), BFBENCH_READ_LIMIT, "5 times"), "\1");
  expect(RunOn(program, {"\0\0\1", 3}, {kShortSeconds}), BFBENCH_TIME_LIMIT, "0.02 s");
}

TEST_P(EndingTest, AnExceptionFromACallbackBecomesAStatus) {
  const Program program = Compile(kCounter);
  int bytes = 0;
  const Result result = RunWatched(program, "\xff", {kLongSeconds}, [&] {
    if (++bytes == 50'000) throw std::runtime_error("from the host");
  });
  EXPECT_EQ(result.status, BFBENCH_FAILED);
  EXPECT_STREQ(result.report.message, "from the host");
  EXPECT_EQ(RunWatched(program, "\1", {}, [] { throw 1; }).status, BFBENCH_FAILED);
  EXPECT_EQ(RunOn(program, "\3").output, CounterOutput(3));
}

BFBENCH_ON_EVERY_BACKEND(EndingTest);

TEST(TapeTest, IsBlankAgainFromEndToEnd) {
  for (const int cell_bits : {8, 64}) {
    for (const uint64_t cells : {1, 4096, 16'384, 70'000}) {
      for (const std::string move : {">", "<"}) {
        const bfbench_options options = {.backend = "jumps", .cell_bits = cell_bits};
        EXPECT_EQ(RunOn(Compiled("+[" + move + "+]", options), "", {.tape_cells = cells}).status,
                  BFBENCH_TAPE_LIMIT);
        // It writes each cell as it finds it, the margin too.
        const Result found =
            RunOn(Compiled(".+[" + move + ".+]", options), "", {.tape_cells = cells}, 1 << 18);
        EXPECT_GT(found.output.size(), cells);
        EXPECT_EQ(found.output.find_first_not_of('\0'), std::string::npos) << cells << move;
      }
    }
  }
}

}  // namespace
}  // namespace bfbench
