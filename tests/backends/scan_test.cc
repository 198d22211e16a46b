#include "backends/runtime/scan.h"

#include "tests/backends/finished.h"

namespace bfbench {
namespace {

// On either side of the origin, and more than any scan below travels.
constexpr int64_t kCells = 4096;

void SetCell(Tape& tape, int64_t index, uint64_t value) {
  std::memcpy(tape.origin() + index * tape.width().bytes(), &value, tape.width().bytes());
}

// The cells that a scan is to pass differ from what it seeks in one bit, so that a compare of too
// few bytes stops early. All the others hold what it seeks, so that a wrong mask does too.
void ExpectScans(const Backend& backend, Options options, int stride, bool for_zero) {
  SCOPED_TRACE(testing::Message() << backend.name << ", " << options.dialect.cell_bits
                                  << " bits, stride " << stride << ", for zero: " << for_zero);
  RewriteCounts rewrites = {};
  options.rewrites = &rewrites;
  const std::string text = for_zero ? "[" + Moves(stride) + "]" : "+[-" + Moves(stride) + "+]-";
  const Prepared executable = Compile(backend, {"a.b", text}, options);
  const CellWidth width = options.dialect.width();
  const uint64_t sought = for_zero ? 0 : width.max();
  Tape tape = Tape::Reserve(width, kCells, text.size()).value();
  std::memset(tape.origin() - kCells * width.bytes(), for_zero ? 0 : 0xff,
              2 * kCells * width.bytes());

  // To every place in the second window, however many scalar steps come before the first.
  const int longest = 30 + 2 * ScanWindow::kBytes / width.bytes() / std::abs(stride);
  for (int64_t length = 0; length <= longest; ++length) {
    MemoryStreams streams("");
    ASSERT_EQ(Execute(**executable, tape, streams).pointer, length * stride);
    SetCell(tape, length * stride, sought ^ uint64_t{1} << length * 7 % width.bits());
  }
  EXPECT_GT(rewrites[static_cast<int>(for_zero ? Rewrite::kScanLoop : Rewrite::kSearchLoop)], 0);
}

class ScanTest : public testing::TestWithParam<Vectors> {};

TEST_P(ScanTest, StopsOnTheRightCell) {
  for (const Backend* backend : OptimizingBackends()) {
    for (const int bits : {8, 16, 32, 64}) {
      // These passes assume nothing of the tape, and `tiered` compiles at once.
      const Options options = {.dialect = {.cell_bits = bits},
                               .passes = PassSet::Level(2),
                               .vectors = GetParam(),
                               .warm_up = 0};
      for (const int stride : {1, -1, 2, 3, -3, -4, 8, 9, -9, 21, -21, 22}) {
        for (const bool for_zero : {true, false}) ExpectScans(*backend, options, stride, for_zero);
      }
    }
  }
}

// Else the test above would pass on scalar steps alone.
TEST_P(ScanTest, HasAWindowWhereOneHoldsEnoughCells) {
  const bool has_vectors = GetParam() != Vectors::kNone;
  EXPECT_EQ(FindWindowSearch<uint8_t>(GetParam()) != nullptr, has_vectors);
  EXPECT_EQ(ScanWindow::For(CellWidth(8), -21, GetParam()).has_value(), has_vectors);
  EXPECT_EQ(ScanWindow::For(CellWidth(32), 3, GetParam()).has_value(), has_vectors);
  EXPECT_FALSE(ScanWindow::For(CellWidth(8), 22, GetParam()));
}

INSTANTIATE_TEST_SUITE_P(Vectors, ScanTest,
                         testing::ValuesIn(AvailableVectors().begin(), AvailableVectors().end()),
                         [](const auto& test) {
                           return std::string(kVectorsNames[static_cast<int>(test.param)]);
                         });

}  // namespace
}  // namespace bfbench
