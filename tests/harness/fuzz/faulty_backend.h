// A sound backend with places to plant a fault in. It exists only in the tests.
#pragma once

#include <cstdint>
#include <optional>
#include <ostream>
#include <vector>

#include "backends/backend.h"

namespace bfbench::fuzz {

// A running program, whatever its cell width.
class Running {
 public:
  virtual ~Running() = default;
  virtual const Program& program() const = 0;
  virtual uint64_t Get(int64_t offset) const = 0;
  virtual void Set(int64_t offset, uint64_t value) = 0;
  virtual void Move(int64_t distance) = 0;
  virtual uint64_t Read(uint64_t current) = 0;
  // A number that belongs to `op`, at first zero.
  virtual uint64_t& Note(const Op& op) = 0;
};

struct Fault {
  const char* name;
  // What a shrunk program must be shorter than. More than 40 only where an offset needs it.
  size_t too_long = 40;

  // Each of these may be null.
  void (*before_passes)(Program&) = nullptr;
  void (*after_passes)(Program&) = nullptr;
  bool (*perform)(Running&, const Op&) = nullptr;  // False leaves the op to the sound code.
  bool (*is_nonzero)(Running&, const Op& bracket) = nullptr;

  std::optional<Pass> only_with = {};
};

inline void PrintTo(const Fault& fault, std::ostream* out) { *out << fault.name; }

// Has the fault most recently given to any call.
Backend FaultyBackend(const Fault& fault);

std::vector<Fault> PlantedFaults();

}  // namespace bfbench::fuzz
