#include "tests/backends/finished.h"

namespace bfbench {
namespace {

// Lays `length` nonzero cells, goes back to the first, and searches for the cell after the last.
// The cells between hold the value sought, so a wrong mask stops early.
void ExpectScan(const Backend& backend, const Options& options, int stride, int length,
                bool for_zero) {
  const int direction = stride < 0 ? -1 : 1;
  std::string step = "+";
  for (int cell = 1; cell < std::abs(stride); ++cell)
    step += Moves(direction) + (for_zero ? "" : "-");
  const std::string text = ",[[-]" + step + Moves(direction) + ",]" + (for_zero ? "" : "-") +
                           Moves(-stride * length) +
                           (for_zero ? "[" + Moves(stride) + "]" : "+[-" + Moves(stride) + "+]");
  EXPECT_EQ(Finished(backend, text, options, std::string(length, 'x')).pointer, stride * length)
      << backend.name << ' ' << options.dialect.cell_bits << " bits, stride " << stride;
}

class ScanTest : public testing::TestWithParam<int> {};

TEST_P(ScanTest, StopsOnTheRightCell) {
  const auto vectors = static_cast<Vectors>(GetParam());
  if (vectors > WidestVectors()) GTEST_SKIP() << "this CPU lacks them";
  for (const Backend* backend : OptimizingBackends()) {
    for (const int bits : {8, 16, 32, 64}) {
      const Options options = {.dialect = {.cell_bits = bits}, .vectors = vectors};
      for (const int stride : {1, -1, 2, 3, -3, -4, 8, 9, -9, 21, -21, 22}) {
        for (const int length : {0, 1, 9, 10, 41, 42, 73, 74, 75, 139, 300}) {
          ExpectScan(*backend, options, stride, length, /*for_zero=*/length % 2 == 0);
        }
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Vectors, ScanTest, testing::Range(0, int{kVectorsNames.size()}),
                         [](const auto& test) { return std::string(kVectorsNames[test.param]); });

}  // namespace
}  // namespace bfbench
