#include "backends/runtime/scan.h"

#include <bit>
#include <cstdlib>
#include <cstring>

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace bfbench {

std::optional<ScanWindow> ScanWindow::For(CellWidth width, int32_t stride, Vectors vectors) {
  constexpr int kFewestCells = 4;
  const int64_t step = int64_t{std::abs(stride)} * width.bytes();
  const int last_cell = kBytes - width.bytes();
  const int cells = static_cast<int>(last_cell / step) + 1;
  const bool can_compare =
      vectors != Vectors::kNone && (vectors != Vectors::kSse2 || width.bits() < 64);
  if (!can_compare || cells < kFewestCells) return std::nullopt;

  ScanWindow window = {.start = stride > 0 ? 0 : -last_cell,
                       .cells = cells,
                       .advance = cells * stride * width.bytes(),
                       .unit = vectors == Vectors::kAvx512 ? width.bytes() : 1,
                       .mask = 0};
  for (int cell = 0; cell < cells; ++cell) {
    window.mask |= uint64_t{1} << (cell * stride * width.bytes() - window.start) / window.unit;
  }
  return window;
}

namespace {

// kMatch gives a bit for every `unit` bytes of the window, set where the cell there equals `value`.
template <typename Cell, uint64_t (*kMatch)(const char*, Cell)>
[[gnu::always_inline]] inline Cell* Search(Cell* cell, Cell value, const ScanWindow& window) {
  for (char* at = reinterpret_cast<char*>(cell) + window.start;; at += window.advance) {
    if (const uint64_t found = kMatch(at, value) & window.mask) {
      const int bit = window.advance > 0 ? std::countr_zero(found) : 63 - std::countl_zero(found);
      return reinterpret_cast<Cell*>(at + ptrdiff_t{bit} * window.unit);
    }
  }
}

#if defined(__x86_64__)

template <typename Cell>
uint64_t MatchSse2(const char* window, Cell value) {
  using Vector [[gnu::vector_size(16), gnu::aligned(1), gnu::may_alias]] = Cell;
  uint64_t bits = 0;
#pragma GCC unroll 4
  for (int at = 0; at < ScanWindow::kBytes; at += sizeof(Vector)) {
    const auto equal = *reinterpret_cast<const Vector*>(window + at) == value;
    bits |= static_cast<uint64_t>(_mm_movemask_epi8(reinterpret_cast<__m128i>(equal))) << at;
  }
  return bits;
}

template <typename Cell>
[[gnu::target("avx2")]] uint64_t MatchAvx2(const char* window, Cell value) {
  using Vector [[gnu::vector_size(32), gnu::aligned(1), gnu::may_alias]] = Cell;
  uint64_t bits = 0;
#pragma GCC unroll 2
  for (int at = 0; at < ScanWindow::kBytes; at += sizeof(Vector)) {
    const auto equal = *reinterpret_cast<const Vector*>(window + at) == value;
    const uint32_t part = _mm256_movemask_epi8(reinterpret_cast<__m256i>(equal));
    bits |= uint64_t{part} << at;
  }
  return bits;
}

template <typename Cell>
[[gnu::target("avx512bw")]] uint64_t MatchAvx512(const char* window, Cell value) {
  const __m512i cells = _mm512_loadu_si512(window);
  switch (sizeof(Cell)) {
    case 1: return _mm512_cmpeq_epi8_mask(cells, _mm512_set1_epi8(value));
    case 2: return _mm512_cmpeq_epi16_mask(cells, _mm512_set1_epi16(value));
    case 4: return _mm512_cmpeq_epi32_mask(cells, _mm512_set1_epi32(value));
    default: return _mm512_cmpeq_epi64_mask(cells, _mm512_set1_epi64(value));
  }
}

// A function can inline only those that need no more of the CPU than it does.

template <typename Cell>
Cell* SearchSse2(Cell* cell, Cell value, const ScanWindow& window) {
  return Search<Cell, MatchSse2>(cell, value, window);
}

template <typename Cell>
[[gnu::target("avx2,bmi")]] Cell* SearchAvx2(Cell* cell, Cell value, const ScanWindow& window) {
  return Search<Cell, MatchAvx2>(cell, value, window);
}

template <typename Cell>
[[gnu::target("avx512bw,bmi")]] Cell* SearchAvx512(Cell* cell, Cell value,
                                                   const ScanWindow& window) {
  return Search<Cell, MatchAvx512>(cell, value, window);
}

#elif defined(__aarch64__)

// NEON cannot gather a bit from each byte. So each byte keeps a bit of its own, and neighbours are
// added until eight have become one.
template <typename Cell>
uint64_t MatchNeon(const char* window, Cell value) {
  using Vector [[gnu::vector_size(16), gnu::aligned(1), gnu::may_alias]] = Cell;
  const auto bits = [&](int part) {
    const auto equal = reinterpret_cast<const Vector*>(window)[part] == value;
    return vandq_u8(reinterpret_cast<uint8x16_t>(equal),
                    vreinterpretq_u8_u64(vdupq_n_u64(kBitOfEachByte)));
  };
  const uint8x16_t fours = vpaddq_u8(vpaddq_u8(bits(0), bits(1)), vpaddq_u8(bits(2), bits(3)));
  return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)), 0);
}

#endif

}  // namespace

template <typename Cell>
WindowSearch<Cell> FindWindowSearch(Vectors vectors) {
  switch (vectors) {
#if defined(__x86_64__)
    case Vectors::kSse2: return SearchSse2<Cell>;
    case Vectors::kAvx2: return SearchAvx2<Cell>;
    case Vectors::kAvx512: return SearchAvx512<Cell>;
#elif defined(__aarch64__)
    case Vectors::kNeon: return Search<Cell, MatchNeon>;
#endif
    default: return nullptr;
  }
}

template WindowSearch<uint8_t> FindWindowSearch(Vectors);
template WindowSearch<uint16_t> FindWindowSearch(Vectors);
template WindowSearch<uint32_t> FindWindowSearch(Vectors);
template WindowSearch<uint64_t> FindWindowSearch(Vectors);

}  // namespace bfbench
