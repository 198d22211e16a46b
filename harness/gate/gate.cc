#include "harness/gate/gate.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "harness/corpus/commands.h"
#include "harness/corpus/excerpts.h"
#include "harness/gate/reference.h"
#include "harness/gate/witnesses.h"
#include "harness/system/console.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

const Case& Probe() {
  static const Case probe = MakeCase("probe", {});
  return probe;
}

std::vector<const Case*> SmallestFirst(std::span<const Case> programs) {
  std::vector<const Case*> order;
  for (const Case& program : programs) order.push_back(&program);
  std::ranges::stable_sort(order, {}, [](const Case* program) {
    return program->text.view().size() + program->input_bytes().size();
  });
  return order;
}

// So that the reader need not open the file.
void ShowIfShort(const Case& program) {
  constexpr size_t kMaxShown = 160;
  const std::string code = Abridge(OnlyCommands(program.text.view()));
  if (code.empty() || code.size() > kMaxShown) return;
  PrintNote(absl::StrCat("  the program is ", code,
                         program.input ? " and its input " + Excerpt(program.input_bytes()) : ""));
}

class Gate {
 public:
  Gate(const Runners& runners, GiveUp give_up)
      : runners_(runners), give_up_(give_up), records_(runners.size()) {}

  absl::Status Check(const Case& program, const Bounds& bounds) {
    std::optional<ReferenceState> reference;
    const auto is_backend = [](const auto& runner) {
      return runner->identity().opt_level.has_value();
    };
    if (std::ranges::any_of(runners_, is_backend)) {
      BFBENCH_ASSIGN_OR_RETURN(reference, FindReferenceState(program, bounds));
    }
    Witnesses witnesses;
    std::vector<size_t> heard;
    for (size_t index = 0; index < runners_.size(); ++index) {
      const RunnerIdentity& runner = runners_[index]->identity();
      std::optional<Judgement> skip = ReasonToSkip(index, program);
      Attempt attempt;
      if (!skip) {
        BFBENCH_ASSIGN_OR_RETURN(attempt,
                                 runners_[index]->Try(program, bounds, Purpose::kChecking));
        // The program may have asked for a width that had not been probed before.
        if (runner.flaw) skip = ReasonToSkip(index, program);
      }
      Judgement judgement = skip ? *skip : Judge(program, attempt);
      const bool is_unchecked = judgement.status == SampleStatus::kUnchecked;
      if (judgement.ok() && attempt.state && reference) {
        judgement = Judge(*attempt.state, *reference);
      } else if (is_unchecked || (judgement.ok() && attempt.state)) {
        if (is_unchecked) witnesses.HearOutput(runner, attempt.output);
        if (attempt.state) witnesses.HearState(runner, *attempt.state);
        heard.push_back(index);
        continue;
      }
      Record(index, program, judgement);
    }

    const bool is_confirmed = program.expected_output || witnesses.is_corroborated();
    const Judgement verdict =
        witnesses.dispute().value_or(is_confirmed ? Judgement() : Unchecked());
    for (const size_t index : heard) Record(index, program, verdict);
    return absl::OkStatus();
  }

  std::vector<GateRecord> records() && { return std::move(records_); }

 private:
  std::optional<Judgement> ReasonToSkip(size_t index, const Case& program) {
    constexpr int kSeveral = 3;
    const std::vector<GateRecord::Entry>& failures = records_[index].failures;
    if (const std::optional<std::string>& flaw = runners_[index]->identity().flaw) {
      // The probe has printed it.
      if (failures.empty() || failures.back().program != &Probe()) {
        records_[index].failures.push_back({&Probe(), {SampleStatus::kWrong, *flaw}});
      }
      return {{SampleStatus::kNotRun, "the engine failed a probe"}};
    }
    if (give_up_ == GiveUp::kAtFirstFailure && !failures.empty()) {
      return {{SampleStatus::kNotRun, "an earlier program failed"}};
    }
    const auto hangs = std::ranges::count_if(failures, [](const GateRecord::Entry& failure) {
      return failure.judgement.status == SampleStatus::kTimeout;
    });
    if (hangs >= kSeveral) return {{SampleStatus::kNotRun, "three programs had timed out"}};
    if (program.misfit) return {{SampleStatus::kUnsupported, *program.misfit}};
    return std::nullopt;
  }

  void Record(size_t index, const Case& program, const Judgement& judgement) {
    GateRecord& record = records_[index];
    const bool fails = IsFault(judgement.status) || judgement.status == SampleStatus::kTimeout;
    (judgement.ok() ? record.passes
     : fails        ? record.failures
                    : record.skips)
        .push_back({&program, judgement});
    if (!fails) return;
    PrintNote(DescribeJudgement(runners_[index]->identity().label, program, judgement));
    if (record.failures.size() == 1) ShowIfShort(program);
  }

  const Runners& runners_;
  GiveUp give_up_;
  std::vector<GateRecord> records_;
};

}  // namespace

absl::StatusOr<std::vector<GateRecord>> RunGate(std::span<const Case> programs,
                                                const Runners& runners, const Bounds& bounds,
                                                GiveUp give_up) {
  Gate gate(runners, give_up);
  Progress progress;
  double done = 0;
  for (const Case* program : SmallestFirst(programs)) {
    progress.Show(done++ / static_cast<double>(programs.size()), "checking " + program->name);
    BFBENCH_RETURN_IF_ERROR(gate.Check(*program, BoundsFor(*program, bounds)));
  }
  return std::move(gate).records();
}

}  // namespace bfbench
