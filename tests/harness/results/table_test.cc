#include "harness/results/table.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "harness/results/ranking.h"
#include "tests/harness/results/samples.h"

namespace bfbench {
namespace {

std::vector<Run> Ranked(const std::vector<Sample>& samples) {
  std::vector<Run> runs = GroupIntoRuns("", samples);
  EXPECT_TRUE(Rank(runs, "").ok());
  return runs;
}

TEST(Table, ShowsTimesFailuresAndMeans) {
  Sample timeout = Failed("sieve", "naive", SampleStatus::kTimeout);
  timeout.detail = "over 10 s";
  Sample counted = Timed("life", "folded", 500'000);
  counted.commands = 1'000'000;
  const std::vector<Sample> samples = Repeated(
      {Timed("life", "naive", 2'000'000), counted, timeout, Timed("sieve", "folded", 1'500'000)});
  EXPECT_EQ(ToText(Tabulate(Ranked(samples), Medium::kTerminal)), R"(Results
  measured: in-process
  programs need: 8-bit cells with eof=zero

Each program: median time from source to halt, with 95% intervals; speed-up over folded
  program  backend    total  margin   n  speed-up        interval  commands/s
  life     naive    2.00 ms   ±0.3%   9     0.25x  0.25x to 0.25x
  life     folded    500 µs   ±0.3%   9     1.00x                      2.00 G
  sieve    naive    timeout
  sieve    folded   1.50 ms   ±0.3%   9     1.00x
  naive on sieve: over 10 s

Ranking: speed-up over folded, as a geometric mean over 2 programs
  place  entrant    time  speed-up        interval  finished
      1  folded   866 µs     1.00x                    2 of 2
      -  naive              *0.25x  0.25x to 0.25x    1 of 2
  * naive has no place: its figure covers 1 of these programs.

Conclusion
  folded takes 866 µs, as a geometric mean over 2 programs.
)");
}

TEST(Table, APageOpensWithItsConclusionAndKeepsWhatIsNeededToTrustIt) {
  Sample engine = Timed("life", "mine", 3'000'000);
  engine.opt_level.reset();
  engine.command = "./bf {file}";
  engine.dialect = "8-bit cells";
  engine.startup_ns = 700'000;
  engine.cpu_ns = 1'500'000;
  Sample ours = Timed("life", "jit", 1'000'000);
  for (Sample* sample : {&engine, &ours}) {
    sample->size = "small";
    sample->expectation = "none";
    sample->run = {"", "Example CPU", "", "", "bfbench life", "always", "too hot | too cold"};
  }
  const std::string page =
      ToMarkdown(Tabulate(Ranked(Repeated({engine, ours})), Medium::kPage, "Mine"));
  EXPECT_THAT(page,
              testing::StartsWith(
                  "### Mine\n\n- jit is the fastest: 3.00x as fast as mine, on 1 program.\n"));
  EXPECT_THAT(page, testing::HasSubstr(R"(
| program            |     jit |    mine |
| ------------------ | ------: | ------: |
| life (unconfirmed) | 1.00 ms | 3.00 ms |
| (start-up)         |         |  700 µs |
)"));
  for (const char* fact :
       {"command: bfbench life", "machine: Example CPU", "huge pages: always", "size: small",
        "mine runs: ./bf {file}", "mine has: 8-bit cells", "warning: too cold",
        "mine was off the processor for 50%", "nothing independent confirmed the output of life"}) {
    EXPECT_THAT(page, testing::HasSubstr(fact));
  }
}

TEST(Document, NamesStayText) {
  const Document document = {{"<b>", {{{"name", Align::kLeft}, {"n"}}, {{"a|$x$\x1b", "1"}}}}};
  EXPECT_EQ(ToMarkdown(document), R"(### \<b\>

| name          |  n |
| ------------- | -: |
| a\|\$x\$\\x1b |  1 |
)");
  EXPECT_THAT(ToText(document), testing::HasSubstr("a|$x$\\x1b"));
}

TEST(Document, NumbersKeepThreeDigitsAcrossUnits) {
  EXPECT_EQ(FormatDuration(999), "999 ns");
  EXPECT_EQ(FormatDuration(999'700), "1.00 ms");
  EXPECT_EQ(FormatDuration(9'999'000), "10.0 ms");
  EXPECT_EQ(FormatDuration(1.2e12), "1200 s");
  EXPECT_EQ(FormatBytes(3.5 * 1024 * 1024), "3.50 MiB");
  EXPECT_EQ(FormatRatio(0.00042), "0.00042x");
}

}  // namespace
}  // namespace bfbench
