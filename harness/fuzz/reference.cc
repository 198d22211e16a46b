#include "harness/fuzz/reference.h"

#include <algorithm>
#include <bit>
#include <span>

namespace bfbench::fuzz {
namespace {

using Wide = __uint128_t;

constexpr int64_t kMaxDistance = int64_t{1} << 20;
constexpr uint64_t kMaxReadsPastEnd = 1000;

struct Instruction {
  char command;
  uint32_t count = 1;
  uint32_t partner = 0;
  // On the `[` of a short loop that only adds and ends where it began: what a trip adds there.
  std::optional<int64_t> step = {};
};

std::optional<int64_t> StepOf(std::span<const Instruction> body) {
  constexpr size_t kMaxLength = 64;
  constexpr int64_t kMaxOffset = 64;
  if (body.size() > kMaxLength) return std::nullopt;
  int64_t offset = 0;
  int64_t step = 0;
  for (const Instruction& instruction : body) {
    switch (instruction.command) {
      case '>': offset += instruction.count; break;
      case '<': offset -= instruction.count; break;
      case '+': step += offset == 0 ? instruction.count : 0; break;
      case '-': step -= offset == 0 ? instruction.count : 0; break;
      default: return std::nullopt;
    }
    if (std::abs(offset) > kMaxOffset) return std::nullopt;
  }
  return offset == 0 ? std::optional(step) : std::nullopt;
}

std::optional<std::vector<Instruction>> Decode(std::string_view source) {
  std::vector<Instruction> code;
  std::vector<uint32_t> open;
  for (const char command : source) {
    const auto here = static_cast<uint32_t>(code.size());
    switch (command) {
      case '+':
      case '-':
      case '<':
      case '>':
        if (here > 0 && code.back().command == command) {
          ++code.back().count;
          break;
        }
        [[fallthrough]];
      case ',':
      case '.': code.push_back({command}); break;
      case '[':
        open.push_back(here);
        code.push_back({command});
        break;
      case ']':
        if (open.empty()) return std::nullopt;
        code[open.back()].partner = here;
        code[open.back()].step = StepOf(std::span(code).subspan(open.back() + 1));
        code.push_back({command, 1, open.back()});
        open.pop_back();
        break;
      default: break;
    }
  }
  if (!open.empty()) return std::nullopt;
  return code;
}

class Interpreter {
 public:
  Interpreter(std::string_view input, const Rules& rules)
      : input_(input), rules_(rules), mask_(~uint64_t{0} >> (64 - rules.cell_bits)) {}

  Behaviour Run(std::span<const Instruction> code) && {
    seen_.fate = Follow(code);
    seen_.cells.assign(&At(seen_.leftmost), &At(rightmost_) + 1);
    return std::move(seen_);
  }

 private:
  // The whole state at the end of some trip.
  struct Snapshot {
    size_t next = 0;
    int64_t pointer = 0;
    uint64_t bytes_read = 0;
    std::vector<uint64_t> tape;
  };

  uint64_t& At(int64_t index) { return tape_[tape_.size() / 2 + index]; }

  Fate Follow(std::span<const Instruction> code) {
    uint64_t trips = 1;  // How many trips the current one stands for.
    for (size_t next = 0; next < code.size(); ++next) {
      if (++seen_.steps > rules_.max_steps) return Fate::kUnknown;
      const Instruction& instruction = code[next];
      seen_.commands += static_cast<double>(trips) * instruction.count;
      uint64_t& cell = At(seen_.pointer);
      switch (instruction.command) {
        case '+':
          seen_.wrapped |= Wide{trips} * instruction.count > mask_ - cell;
          cell = (cell + trips * instruction.count) & mask_;
          break;
        case '-':
          seen_.wrapped |= Wide{trips} * instruction.count > cell;
          cell = (cell - trips * instruction.count) & mask_;
          break;
        case '>':
        case '<':
          if (!Move(instruction)) return Fate::kUnknown;
          break;
        case '.':
          if (seen_.output.size() == rules_.max_output) return Fate::kUnknown;
          seen_.output += static_cast<char>(cell);
          seen_.wrote_wide |= cell > UINT8_MAX;
          break;
        case ',':
          if (!Read(cell)) return Fate::kUnknown;
          break;
        case '[':
          if (cell == 0) {
            next = instruction.partner;
          } else if (std::abs(instruction.step.value_or(0)) == 1) {
            trips = instruction.step == -1 ? cell : -cell & mask_;
          }
          break;
        default:
          trips = 1;
          if (cell == 0) break;
          next = instruction.partner;
          if (MissesZero(code[next], cell) || Repeats(next)) return Fate::kNeverHalts;
      }
    }
    return Fate::kHalts;
  }

  bool Move(const Instruction& move) {
    const int64_t to = seen_.pointer + (move.command == '>' ? 1 : -1) * int64_t{move.count};
    if (std::abs(to) > kMaxDistance) return false;
    while (std::abs(to) >= std::ssize(tape_) / 2) {
      const size_t size = tape_.size();
      tape_.insert(tape_.begin(), size / 2, 0);
      tape_.resize(2 * size);
    }
    seen_.pointer = to;
    seen_.leftmost = std::min(seen_.leftmost, to);
    rightmost_ = std::max(rightmost_, to);
    return true;
  }

  bool Read(uint64_t& cell) {
    if (seen_.bytes_read < input_.size()) {
      cell = static_cast<uint8_t>(input_[seen_.bytes_read++]);
      return true;
    }
    cell = rules_.at_end_of_input.value_or(cell) & mask_;
    seen_.wrapped |= rules_.at_end_of_input > mask_ / 2;
    return ++seen_.reads_past_end <= kMaxReadsPastEnd;
  }

  // A step never changes the bits below its lowest one.
  static bool MissesZero(const Instruction& loop, uint64_t counter) {
    return loop.step &&
           std::countr_zero(counter) < std::countr_zero(static_cast<uint64_t>(*loop.step));
  }

  // Brent's cycle detection: compares with a snapshot that is renewed at doubling intervals.
  bool Repeats(size_t next) {
    if (next == earlier_.next && seen_.pointer == earlier_.pointer &&
        seen_.bytes_read == earlier_.bytes_read && tape_.size() == earlier_.tape.size() &&
        At(seen_.pointer) == earlier_.tape[tape_.size() / 2 + seen_.pointer] &&
        tape_ == earlier_.tape) {
      return true;
    }
    if (seen_.steps >= next_snapshot_) {
      earlier_ = {next, seen_.pointer, seen_.bytes_read, tape_};
      next_snapshot_ = 2 * seen_.steps;
    }
    return false;
  }

  std::string_view input_;
  Rules rules_;
  uint64_t mask_;
  std::vector<uint64_t> tape_ = std::vector<uint64_t>(64);  // Cell 0 is in the middle.
  int64_t rightmost_ = 0;
  Behaviour seen_;
  Snapshot earlier_;
  uint64_t next_snapshot_ = 256;
};

}  // namespace

Behaviour Interpret(std::string_view source, std::string_view input, const Rules& rules) {
  const std::optional<std::vector<Instruction>> code = Decode(source);
  return code ? Interpreter(input, rules).Run(*code) : Behaviour{};
}

}  // namespace bfbench::fuzz
