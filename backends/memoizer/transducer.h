// The table of a memoised loop: a finite-state transducer that reads one chunk of the tape and
// writes another at each step.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "backends/memoizer/chunk.h"
#include "frontend/hash_map.h"

namespace bfbench::memoizer {

enum class Side : uint8_t { kLeft, kRight };

// All that a step depends on, but for the chunk that has just come into the window.
struct State {
  int32_t index;    // Of the op to run next.
  int32_t pointer;  // In cells from the window's first.
  Side fresh_side;  // The rest of the window is `kept`.
  Chunk kept;

  bool operator==(const State&) const = default;

  template <typename Hasher>
  friend Hasher AbslHashValue(Hasher hasher, const State& state) {
    return Hasher::combine(std::move(hasher), state.index, state.pointer, state.kept.Hash());
  }
};

using StateId = uint16_t;

struct Transition {
  Chunk fresh;
  Chunk finished;  // What leaves the window as it slides.
  int32_t gain;    // The cycles that this step saves over native code. It may be negative.
  StateId from;
  Side slides_to;
  bool turns;  // Whether the step before slid the other way.
};

class Transducer {
 public:
  // With their index they fit the second-level cache of a core.
  static constexpr size_t kMaxTransitions = 8192;

  // No state or transition may be added when it is.
  bool is_full() const {
    return transitions_.size() >= kMaxTransitions || states_.size() >= 2 * kMaxTransitions;
  }
  size_t size() const { return transitions_.size(); }

  const State& state(StateId id) const { return states_[id]; }

  StateId Intern(const State& state) {
    if (const auto known = ids_.find(state); known != ids_.end()) return known->second;
    // In this order, a failure to allocate leaves no id without its state.
    states_.push_back(state);
    return ids_[state] = static_cast<StateId>(states_.size() - 1);
  }

  // Allocates nothing, and so cannot fail.
  void Clear() {
    states_.clear();
    ids_.clear();
    transitions_.clear();
    std::ranges::fill(slots_, Slot());
  }

  void Add(const Transition& transition, StateId to) {
    transitions_.push_back(transition);
    size_t slot = FirstSlot(transition.from, transition.fresh);
    while (slots_[slot].number != 0) slot = NextSlot(slot);
    slots_[slot] = {static_cast<uint16_t>(transitions_.size()), to};
  }

  // The transition and the state that it leads to, or null.
  std::pair<const Transition*, StateId> Find(StateId from, const Chunk& fresh) const {
    for (size_t slot = FirstSlot(from, fresh); slots_[slot].number != 0; slot = NextSlot(slot)) {
      const Transition& transition = transitions_[slots_[slot].number - 1];
      if (transition.from == from && transition.fresh == fresh)
        return {&transition, slots_[slot].to};
    }
    return {nullptr, from};
  }

 private:
  // Each step waits for the state that the last one gave, so that is kept in the index itself, one
  // load away. A general hash table would take three times as long.
  struct Slot {
    uint16_t number;  // Of the transition, from 1.
    StateId to;
  };

  static constexpr int kSlotBits = 15;
  static constexpr size_t kSlots = size_t{1} << kSlotBits;
  static_assert(kSlots >= 4 * kMaxTransitions);

  static size_t FirstSlot(StateId from, const Chunk& fresh) {
    return fresh.Hash() >> (64 - kSlotBits) ^ from;
  }
  // The states of one chunk lie in a row, which a long odd stride gets clear of at once.
  static size_t NextSlot(size_t slot) { return (slot + 12345) % kSlots; }

  std::vector<State> states_;
  HashMap<State, StateId> ids_;
  std::vector<Transition> transitions_;
  std::vector<Slot> slots_ = std::vector<Slot>(kSlots);
};

}  // namespace bfbench::memoizer
