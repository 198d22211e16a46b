#include "harness/profile/profile.h"

#include <algorithm>
#include <limits>

#include "frontend/parser.h"
#include "harness/corpus/commands.h"
#include "harness/profile/steps.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// Runs the steps. All that it learns goes straight to them or to the profile, as a limit may end it
// at any moment.
template <typename Cell>
class Counter {
 public:
  Counter(Machine& machine, Profile& profile) : machine_(machine), profile_(profile) {}

  // Each handler has its own jump to the next, as those predict far better than one switch.
  Cell* Run(Step* step, int64_t steps_left) {
    // Indexed by StepKind.
    static constexpr void* kHandlers[] = {&&add,  &&read, &&write,   &&close, &&halt,
                                          &&open, &&scan, &&counted, &&sweep};
    Cell* cell = machine_.origin<Cell>();
    const auto go_to = [&](Step* next) {
      step = next;
      --steps_left;
      Visit(cell += step->move);
      return kHandlers[static_cast<int>(step->kind)];
    };
    goto* go_to(step);
  add:
    Add(*step, *cell, step->amount);
    goto* go_to(step + 1);
  read:
    *cell = machine_.Read(*cell);
    ++step->count;
    goto* go_to(step + 1);
  write:
    profile_.writes_wide |= *cell != static_cast<uint8_t>(*cell);
    machine_.Write(*cell);
    ++step->count;
    goto* go_to(step + 1);
  open:
    ++step->count;
    if (*cell == 0) goto* go_to(step->partner() + 1);
    goto* go_to(step + 1);
  close:
    ++step->count;
    if (*cell == 0) goto* go_to(step + 1);
    if (steps_left < 0) return cell;
    goto* go_to(step->partner() + 1);
  scan:
    cell = Scan(*step, cell, steps_left);
    goto* go_to(step + 2);
  counted:
    RunCounted(*step, cell, steps_left);
    goto* go_to(step->partner() + 1);
  sweep:
    cell = Sweep(*step, cell, steps_left);
    goto* go_to(step->partner() + 1);
  halt:
    ++step->count;
    return cell;
  }

 private:
  // Holds any product of a count of trips and an amount.
  using Wide = std::conditional_t<sizeof(Cell) == 8, __int128, int64_t>;

  void Visit(Cell* cell) {
    if (cell < leftmost_) [[unlikely]] {
      leftmost_ = cell;
      profile_.leftmost = cell - machine_.origin<Cell>();
    } else if (cell > rightmost_) [[unlikely]] {
      rightmost_ = cell;
      profile_.rightmost = cell - machine_.origin<Cell>();
    }
  }

  void Add(Step& step, Cell& cell, Wide amount) {
    const Wide sum = cell + amount;
    cell = static_cast<Cell>(sum);
    if (sum == static_cast<Cell>(sum) || step.wrapped) [[likely]]
      return;
    step.wrapped = true;
    if (profile_.wrapping_places++ == 0) profile_.first_wrap = step.source;
  }

  // Each cell moves one way only, so it wraps on some trip exactly if its whole gain does.
  [[gnu::always_inline]] void RunCounted(Step& open, Cell* cell, int64_t& steps_left) {
    ++open.count;
    if (*cell == 0) return;
    const Cell trips = *cell * open.trips_per_unit;
    Step* const close = open.partner();
    steps_left -= close - &open;
    for (Step* step = &open + 1; step != close; ++step) {
      Visit(cell += step->move);
      Add(*step, *cell, Wide{trips} * step->amount);
    }
    if (__builtin_add_overflow(close->count, trips, &close->count)) {
      close->count = std::numeric_limits<uint64_t>::max();
    }
  }

  Cell* Sweep(Step& open, Cell* cell, int64_t& steps_left) {
    ++open.count;
    Step& inner = (&open)[1];
    Step& close = *open.partner();
    const int32_t way_in = inner.move;
    const int32_t way_out = close.move;
    while (*cell != 0) {
      Visit(cell += way_in);
      RunCounted(inner, cell, steps_left);
      Visit(cell += way_out);
      ++close.count;
      --steps_left;
    }
    return cell;
  }

  Cell* Scan(Step& open, Cell* cell, int64_t& steps_left) {
    ++open.count;
    Step& close = (&open)[1];
    const int32_t stride = close.move;
    int64_t trips = 0;
    for (; *cell != 0; cell += stride) ++trips;
    close.count += trips;
    steps_left -= trips;
    Visit(cell);
    return cell;
  }

  Machine& machine_;
  Profile& profile_;
  Cell* leftmost_ = machine_.origin<Cell>();
  Cell* rightmost_ = leftmost_;
};

void* RunSteps(int cell_bits, Step* steps, int64_t max_steps, Machine& machine, Profile& profile) {
  switch (cell_bits) {
    case 8: return Counter<uint8_t>(machine, profile).Run(steps, max_steps);
    case 16: return Counter<uint16_t>(machine, profile).Run(steps, max_steps);
    case 32: return Counter<uint32_t>(machine, profile).Run(steps, max_steps);
    default: return Counter<uint64_t>(machine, profile).Run(steps, max_steps);
  }
}

double CountCommands(std::string_view text) {
  return static_cast<double>(std::ranges::count_if(text, IsCommand));
}

// Straight code runs as often as the bracket after it, which gives the work of every loop.
void AddUpWork(const std::vector<Step>& steps, std::string_view text, Profile& profile) {
  std::vector<size_t> open_loops;
  uint32_t start = text.size() - SkipShebang(text).size();
  const auto add_work = [&](double times, uint32_t end) {
    const double commands = times * CountCommands(text.substr(start, end - start));
    start = end;
    profile.work += commands;
    if (open_loops.empty()) return;
    profile.loops[open_loops.back()].own_work += commands;
    profile.loops[open_loops.back()].total_work += commands;
  };
  for (const Step& step : steps) {
    const auto times = static_cast<double>(step.count);
    if (step.opens()) {
      add_work(times, step.source);
      open_loops.push_back(profile.loops.size());
      profile.loops.push_back({.open = step.source, .entries = step.count});
      add_work(times, step.source + 1);
    } else if (step.kind == StepKind::kClose) {
      add_work(times, step.source + 1);
      ProfiledLoop& loop = profile.loops[open_loops.back()];
      loop.close = step.source;
      loop.trips = step.count;
      open_loops.pop_back();
      if (!open_loops.empty()) profile.loops[open_loops.back()].total_work += loop.total_work;
    } else if (step.kind == StepKind::kHalt) {
      add_work(times, text.size());
    } else {
      continue;
    }
    profile.stretches.push_back({start, step.count});
  }
}

uint64_t TimesRun(const std::vector<Step>& steps, StepKind kind) {
  uint64_t times = 0;
  for (const Step& step : steps) times += step.kind == kind ? step.count : 0;
  return times;
}

}  // namespace

absl::StatusOr<Profile> RunProfiled(const Source& source, const Dialect& dialect, Streams& streams,
                                    const Limits& limits, uint64_t tape_cells, int64_t max_steps) {
  BFBENCH_ASSIGN_OR_RETURN(const Program parsed, Parse(source, dialect, Runs::kOneOpPerCommand));
  BFBENCH_ASSIGN_OR_RETURN(Tape tape, Tape::Reserve(dialect.width(), tape_cells, parsed.reach));
  std::vector<Step> steps = ToSteps(parsed);
  Machine machine(tape, streams, dialect.eof, limits);
  Profile profile{};
  profile.outcome = machine.Run(
      [&] { return RunSteps(dialect.cell_bits, steps.data(), max_steps, machine, profile); });
  if (profile.outcome.ending == Ending::kHalted && steps.back().count == 0) {
    profile.outcome.ending = Ending::kTimeout;  // It ran out of steps.
  }

  AddUpWork(steps, source.text, profile);
  profile.bytes_written = TimesRun(steps, StepKind::kWrite);
  const uint64_t reads = TimesRun(steps, StepKind::kRead);
  profile.reads_past_end = reads - std::min(reads, profile.outcome.bytes_read);
  return profile;
}

}  // namespace bfbench
