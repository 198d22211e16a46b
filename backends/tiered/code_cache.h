// Generated programs spell the same idiom out at every use. Each copy is a loop of its own, but the
// first to be compiled can lend its code to the rest.
#pragma once

#include <deque>
#include <vector>

#include "backends/jit/native_code.h"

namespace bfbench {

class CodeCache {
 public:
  // Equal for fragments that do the same, and whose loops make much the same numbers of trips.
  using Key = std::vector<int32_t>;

  // Before the fragment is optimised.
  static Key KeyOf(const Program& fragment, const LoopProfile& profile);

  // Null if there is none.
  const NativeCode* Find(const Key& key) const;
  const NativeCode* Add(Key key, NativeCode code);

 private:
  std::deque<NativeCode> code_;
  absl::flat_hash_map<Key, const NativeCode*> by_key_;
};

}  // namespace bfbench
