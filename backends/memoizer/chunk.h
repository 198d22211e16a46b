// A few bytes of the tape, held in two words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace bfbench::memoizer {

// The words are the first and the last bytes, and overlap unless the size is a power of two. So any
// size takes two moves, and no byte beside the chunk is touched.
class Chunk {
 public:
  static constexpr int32_t kMaxBytes = 16;

  static Chunk Load(const std::byte* start, int32_t bytes) {
    Chunk chunk;
    WithWordFor(bytes, [&](auto word) {
      std::memcpy(&word, start, sizeof word);
      chunk.first_ = word;
      std::memcpy(&word, start + bytes - sizeof word, sizeof word);
      chunk.last_ = word;
    });
    return chunk;
  }

  void Store(std::byte* start, int32_t bytes) const {
    WithWordFor(bytes, [&](auto word) {
      word = first_;
      std::memcpy(start, &word, sizeof word);
      word = last_;
      std::memcpy(start + bytes - sizeof word, &word, sizeof word);
    });
  }

  // The upper bits are well mixed.
  uint64_t Hash() const { return first_ * 0x9e3779b97f4a7c15 + last_ * 0xbf58476d1ce4e5b9; }

  bool operator==(const Chunk&) const = default;

 private:
  template <typename Use>
  [[gnu::always_inline]] static void WithWordFor(int32_t bytes, Use use) {
    if (bytes >= 8) return use(uint64_t{});
    if (bytes >= 4) return use(uint32_t{});
    if (bytes >= 2) return use(uint16_t{});
    use(uint8_t{});
  }

  uint64_t first_ = 0;
  uint64_t last_ = 0;
};

}  // namespace bfbench::memoizer
