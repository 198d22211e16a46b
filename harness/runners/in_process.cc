#include "harness/runners/in_process.h"

#include <unistd.h>

#include <new>

#include "harness/system/hash.h"
#include "harness/system/isolate.h"
#include "harness/system/plain_data.h"
#include "harness/system/status_macros.h"
#include "platform/platform.h"

namespace bfbench {
namespace {

using End = Attempt::End;

// The fixed part of an Attempt, which the message and the output follow.
struct ReplyHeader {
  absl::StatusCode error;
  End end;
  std::optional<FinalState> state;
  Usage usage;
  std::optional<uint64_t> prepare_ns;
  size_t message_bytes;
};

std::string Encode(const absl::StatusOr<Attempt>& result) {
  const Attempt attempt =
      result.value_or(Attempt{.message = std::string(result.status().message())});
  return ToBytes(ReplyHeader{result.status().code(), attempt.end, attempt.state, attempt.usage,
                             attempt.prepare_ns, attempt.message.size()}) +
         attempt.message + attempt.output;
}

absl::StatusOr<Attempt> Decode(const std::string& reply) {
  const auto header = FromBytes<ReplyHeader>(reply);
  if (header.error != absl::StatusCode::kOk)
    return absl::Status(header.error, reply.substr(sizeof header));
  return Attempt{.end = header.end,
                 .message = reply.substr(sizeof header, header.message_bytes),
                 .output = reply.substr(sizeof header + header.message_bytes),
                 .state = header.state,
                 .usage = header.usage,
                 .prepare_ns = header.prepare_ns};
}

// Of the pages that are not all zero, with their places.
uint64_t HashTape(const Tape& tape) {
  const int64_t page = sysconf(_SC_PAGESIZE);
  const auto pages_each_side =
      static_cast<int64_t>(tape.cells_each_side() * tape.width().bytes() / page + 1);
  uint64_t hash = StableHash("");
  const auto add = [&](const std::byte* start) {
    const std::string_view bytes(reinterpret_cast<const char*>(start), page);
    if (bytes.find_first_not_of('\0') == std::string_view::npos) return;
    hash = StableHash(bytes, StableHash(ToBytes(int64_t{start - tape.origin()}), hash));
  };
  platform::ForEachTouchedPage(tape.origin() - pages_each_side * page, 2 * pages_each_side, add);
  return hash;
}

// A fresh child would otherwise spend longer faulting code in than a small program takes.
void WarmUp(const Backend& backend, const Options& options) {
  constexpr Source kProgram = {"warm-up", ",[>+++[>++<-]>[-]+[>]<[<]<-]."};
  if (backend.needs_outside_program) return;
  if (const Prepared executable = Compile(backend, kProgram, options); executable.ok()) {
    MemoryStreams streams("\1");
    Execute(**executable, streams, {}, /*tape_cells=*/1024);
  }
}

// What this process and its children use from construction on.
class Meter {
 public:
  uint64_t ElapsedNs() const { return NowNs() - start_ns_; }

  Usage Read() const {
    const uint64_t wall_ns = ElapsedNs();
    const Counts counts = counters_.Read();
    return {wall_ns, CpuSoFar() - start_cpu_ns_, PeakBytes() - start_bytes_, counts};
  }

 private:
  static rusage Resources(decltype(RUSAGE_SELF) whose) {
    rusage usage = {};
    getrusage(whose, &usage);
    return usage;
  }
  static uint64_t PeakBytes() { return platform::PeakBytes(Resources(RUSAGE_SELF)); }
  static uint64_t CpuSoFar() {
    return NowNs(CLOCK_PROCESS_CPUTIME_ID) + CpuNs(Resources(RUSAGE_CHILDREN));
  }

  uint64_t start_bytes_ = PeakBytes();
  Counters counters_{Counters::From::kNow};
  uint64_t start_cpu_ns_ = CpuSoFar();
  uint64_t start_ns_ = NowNs();
};

// A backend that the machine did not let start has not crashed.
absl::StatusOr<Attempt> Failed(const absl::Status& status) {
  if (absl::IsUnavailable(status) || absl::IsResourceExhausted(status)) return status;
  return Attempt{absl::IsInvalidArgument(status) ? End::kRejected : End::kCrashed,
                 std::string(status.message())};
}

End EndOf(const Outcome& outcome, bool output_is_full) {
  switch (outcome.ending) {
    case Ending::kHalted: return End::kHalted;
    case Ending::kTapeLimit: return End::kTapeLimit;
    case Ending::kReadLimit: return End::kReadLimit;
    default: return output_is_full ? End::kFlooded : End::kCrashed;
  }
}

// Fails when memory or the temporary folder runs out, which is not the backend's fault.
absl::StatusOr<Attempt> RunHere(const Backend& backend, const Options& options, const Case& program,
                                const Bounds& bounds, Purpose purpose) {
  if (purpose == Purpose::kTiming) WarmUp(backend, options);
  MemoryStreams streams(program.input_bytes(), bounds.max_output);

  const Meter meter;
  const Prepared executable = Compile(backend, program.source(), options);
  if (!executable.ok()) return Failed(executable.status());
  const uint64_t prepare_ns = meter.ElapsedNs();
  absl::StatusOr<Tape> tape =
      Tape::Reserve(options.dialect.width(), bounds.tape_cells, (*executable)->reach());
  if (!tape.ok()) return tape.status();
  const Outcome outcome =
      Execute(**executable, *tape, streams, {.reads_past_end = bounds.reads_past_end});
  const Usage usage = meter.Read();

  Attempt attempt{.end = EndOf(outcome, streams.output().size() == bounds.max_output),
                  .message = outcome.message,
                  .output = streams.output(),
                  .usage = usage,
                  .prepare_ns = prepare_ns};
  if (purpose == Purpose::kChecking && attempt.halted()) {
    attempt.state = {outcome.pointer, outcome.bytes_read, HashTape(*tape)};
  }
  return attempt;
}

}  // namespace

absl::StatusOr<Attempt> RunInProcess(const Backend& backend, Options options, const Case& program,
                                     const Bounds& bounds, Purpose purpose) {
  options.dialect = program.dialect();
  // Or the child would reuse memory that the harness has freed, unseen in its peak.
  if (purpose == Purpose::kTiming) platform::ReturnFreedMemory();
  const auto work = [&] {
    std::set_new_handler(nullptr);
    try {
      return Encode(RunHere(backend, options, program, bounds, purpose));
    } catch (const std::bad_alloc&) {
      return Encode(absl::ResourceExhaustedError("out of memory running " + program.path + " on " +
                                                 std::string(backend.name)));
    }
  };
  BFBENCH_ASSIGN_OR_RETURN(const Isolated child, Isolate(work, bounds.timeout_seconds));
  switch (child.fate) {
    case Isolated::Fate::kReturned: return Decode(child.reply);
    case Isolated::Fate::kTimedOut: return Attempt{End::kTimeout, child.reply};
    default: return Attempt{End::kCrashed, child.reply};
  }
}

absl::StatusOr<Attempt> RunInProcess(const Backend& backend, const Case& program,
                                     const Bounds& bounds) {
  Options options;
  options.passes = PassSet::Level(backend.default_level);
  return RunInProcess(backend, options, program, bounds, Purpose::kChecking);
}

}  // namespace bfbench
