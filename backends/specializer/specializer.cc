#include "backends/specializer/specializer.h"

#include "backends/jit/lir/interpreter.h"
#include "backends/specializer/graph_lowering.h"

namespace bfbench::specializer {

Specializer::Specializer(const Program& program, const Options& options, Machine& machine,
                         const Place& start, const Funds& funds)
    : program_(program),
      options_(options),
      machine_(machine),
      tracer_(program, options, machine.tape(), start),
      budget_(funds, program, options.warm_up) {
  if (options.journal == nullptr) return;
  options.journal->specializations.push_back({program.ops[start.index].source});
  options.journal->activity = Activity::kRunningSpecialized;
}

template <typename Cell>
Place Specializer::Run() {
  Cell* const origin = machine_.origin<Cell>();
  VersionId at = 0;
  while (!reason_to_stop_) {
    if (graph_.versions[at].entry != kNone) at = RunNativeCode(graph_.versions[at].entry);
    const Version& version = graph_.versions[at];
    if (version.kind == Version::Kind::kEnd) break;
    const size_t outcome = version.OutcomeFor(origin[version.test.address]);
    if (version.traces[outcome] == kNone) {
      machine_.Uninterrupted([=, this] { return Grow(at, outcome); });
      if (reason_to_stop_) break;
    }

    Trace& trace = graph_.traces[graph_.versions[at].traces[outcome]];
    lir::Interpret(trace.code, graph_.tables, origin, reinterpret_cast<Cell*>(values_.data()),
                   machine_);
    ++trace.runs;
    at = trace.to;
    if (budget_.NoteRun(trace, graph_.versions[trace.from].kind))
      machine_.Uninterrupted([this] { return Review(); });
  }
  Report();
  if (options_.journal != nullptr) options_.journal->activity = Activity::kInterpreting;
  tracer_.Materialize(at);
  return tracer_.evaluator().LeaveSummary<Cell>(graph_.versions[at].place, machine_);
}

// The fuel only measures what the code has saved, and never runs out.
VersionId Specializer::RunNativeCode(int32_t entry) {
  constexpr int64_t kFullTank = std::numeric_limits<int64_t>::max();
  constexpr int64_t kMostCounted = int64_t{1} << 40;  // So that no sum of these overflows.
  int64_t fuel = kFullTank;
  const VersionId exit = code_->Run(machine_.origin<void>(), machine_, fuel, entry).exit;
  budget_.NoteNativeRun(fuel < 0 ? kMostCounted : std::min(kFullTank - fuel, kMostCounted));
  return exit;
}

absl::Status Specializer::Grow(VersionId version, size_t outcome) {
  const ScopedActivity activity(options_.journal, Activity::kSpecializing);
  while (graph_.versions[version].traces[outcome] == kNone) {
    reason_to_stop_ =
        tracer_.has_left_tape() ? Specialization::Ending::kLeftTape : budget_.ReasonToStop(tracer_);
    if (reason_to_stop_) return absl::OkStatus();
    tracer_.AddTrace(version, outcome);
  }
  values_.resize(std::max(values_.size(), sizeof(uint64_t) * graph_.traces.back().value_count));
  if (tracer_.HasDroppedCompiledTrace()) graph_.ForgetNativeCode();
  Report();
  return absl::OkStatus();
}

absl::Status Specializer::Review() {
  const ScopedActivity activity(options_.journal, Activity::kCompilingSpecialized);
  if (!budget_.IsTimeToCompile(graph_)) return absl::OkStatus();
  if (!budget_.IsWorthCompiling()) {
    reason_to_stop_ = Specialization::Ending::kSavedTooLittle;
    return absl::OkStatus();
  }

  graph_.ForgetNativeCode();
  for (const Version& version : graph_.versions) {
    // A switch's last outcome shares the exit of the cases that have no trace.
    for (size_t outcome = 0; outcome < std::min(version.traces.size(), kSwitchCases); ++outcome) {
      const TraceId id = version.traces[outcome];
      if (id != kNone) graph_.traces[id].is_compiled = budget_.IsHot(graph_.traces[id]);
    }
  }
  absl::StatusOr<NativeCode> code =
      NativeCode::Generate(LowerGraph(graph_, program_.width()), options_,
                           [&](int32_t origin) -> uint32_t { return program_.ops[origin].source; });
  if (!code.ok()) return code.status();
  code_ = *std::move(code);
  options_.context().Record(Rewrite::kGraphCompiled, 0);
  Report();
  return absl::OkStatus();
}

// A limit may end the run at any time, so the journal is kept up to date.
void Specializer::Report() const {
  if (options_.journal == nullptr) return;
  Specialization& entry = options_.journal->specializations.back();
  entry = {entry.source, reason_to_stop_.value_or(Specialization::Ending::kLasted),
           graph_.versions.size(), graph_.traces.size(), budget_.shrinkage()};
}

template Place Specializer::Run<uint8_t>();
template Place Specializer::Run<uint16_t>();
template Place Specializer::Run<uint32_t>();
template Place Specializer::Run<uint64_t>();

}  // namespace bfbench::specializer
