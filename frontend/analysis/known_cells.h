// Which cells hold a known constant, at each point of a walk through the program.
#pragma once

#include <bitset>
#include <limits>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "frontend/ir.h"

namespace bfbench {

// Every fact holds on every run that gets there. Only the latest few are kept, so that each step
// takes constant time.
class KnownCells {
 public:
  // `program` stays as it is until the walk is over, though it may gain updates.
  explicit KnownCells(const Program& program);

  // Before the op that is next to be stepped over. For a loop's own test, that is on entry.
  std::optional<uint64_t> At(int32_t offset) const;

  struct Fact {
    int32_t offset;
    uint64_t value;
  };
  using Facts = std::vector<Fact>;

  const Facts& facts() const { return facts_; }

  // Steps over one op. Ops come in order, but for a whole loop or if that is known not to run,
  // which may be left out.
  void Step(int32_t index);

  // Starts another walk, which also knows what the last one found true both on entering a loop and
  // at the end of its body.
  void Restart();

 private:
  // A superset of the cells that a loop or an if changes.
  struct Footprint {
    bool moves = false;
    int32_t lowest = std::numeric_limits<int32_t>::max();
    int32_t highest = std::numeric_limits<int32_t>::min();
    std::bitset<128> residues;

    void Add(int32_t offset);
    void Add(const Footprint& inner);
    bool Spares(int32_t offset) const;
  };

  void Learn(int32_t offset, std::optional<uint64_t> value);
  void Learn(const Facts& facts);
  void Open(int32_t index);
  void Close(const Op& op);
  void Calculate(const Op& op);
  std::optional<uint64_t> Result(const Op& op) const;

  const Program& program_;
  // Both by the index of the opening bracket. What moves the pointer has no footprint.
  absl::flat_hash_map<int32_t, Footprint> footprints_;
  absl::flat_hash_map<int32_t, Facts> loop_invariants_;
  Facts facts_;
  std::vector<Facts> on_entry_;  // For each open bracket.
};

}  // namespace bfbench
