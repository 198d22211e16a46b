#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <utility>

namespace bfbench::fuzz {

// Random choices that are the same on every machine, which the standard distributions are not. For
// the same reason, no two throws may be operands or arguments of one expression.
class Dice {
 public:
  Dice(uint64_t seed, uint64_t stream) : state_(Mix(Mix(seed) + stream)) {}

  int Below(size_t bound) {
    state_ += 0x9e3779b97f4a7c15;
    return static_cast<int>((Mix(state_) >> 32) * bound >> 32);
  }
  int Between(int low, int high) { return low + Below(high - low + 1); }
  bool OneIn(int count) { return Below(count) == 0; }
  bool Percent(int chance) { return Below(100) < chance; }
  int EitherSign(int value) { return OneIn(2) ? value : -value; }

  template <typename Range>
  auto Among(const Range& range) {
    return std::data(range)[Below(std::size(range))];
  }
  template <typename T>
  T Among(std::initializer_list<T> list) {
    return list.begin()[Below(list.size())];
  }

  template <typename Iterator>
  void Shuffle(Iterator first, Iterator last) {
    for (; last - first > 1; ++first) std::iter_swap(first, first + Below(last - first));
  }

 private:
  // SplitMix64's finaliser.
  static uint64_t Mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  uint64_t state_;
};

}  // namespace bfbench::fuzz
