#include "harness/results/table.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/harness/results/samples.h"

namespace bfbench {
namespace {

TEST(Table, ShowsTimesFailuresAndMeans) {
  Sample timeout = Failed("sieve", "naive", SampleStatus::kTimeout);
  timeout.detail = "over 10 s";
  Sample counted = Timed("life", "folded", 500'000);
  counted.commands = 1'000'000;
  const std::vector<Sample> samples = Repeated(
      {Timed("life", "naive", 2'000'000), counted, timeout, Timed("sieve", "folded", 1'500'000)});
  EXPECT_EQ(*FormatSamples(samples, ""), R"(Results
  measured: in-process

Median time from source to halt, with 95% intervals; speed-up over naive
  program  backend    total  margin   n  speed-up        interval  commands/s
  life     naive    2.00 ms   ±0.3%   9     1.00x
  life     folded    500 µs   ±0.3%   9     4.00x  3.98x to 4.02x      2.00 G
  sieve    naive    timeout
  sieve    folded   1.50 ms   ±0.3%   9    *1.00x
  * sieve: over folded, as the baseline has no time
  naive on sieve: over 10 s

Geometric mean over the 1 program that all finished
  backend  speed-up        interval
  naive       1.00x
  folded      4.00x  3.98x to 4.02x
)");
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
