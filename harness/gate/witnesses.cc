#include "harness/gate/witnesses.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "harness/corpus/excerpts.h"

namespace bfbench {

void Witnesses::HearOutput(const RunnerIdentity& runner, const std::string& output) {
  if (heard_.empty()) first_output_ = output;
  if (std::ranges::count(heard_, &runner) == 0) heard_.push_back(&runner);
  if (output == first_output_) return;
  const size_t at = std::ranges::mismatch(first_output_, output).in2 - output.begin();
  Dispute(heard_.front()->label, runner.label,
          absl::StrCat("at byte ", at, " the one wrote ", Excerpt(first_output_, at),
                       " and the other ", Excerpt(output, at)));
}

void Witnesses::HearState(const RunnerIdentity& runner, const FinalState& state) {
  if (!first_state_) first_state_ = {runner.label, state};
  const Judgement judgement = Judge(state, *first_state_);
  if (!judgement.ok()) Dispute(first_state_->backend, runner.label, judgement.detail);
}

bool Witnesses::is_corroborated() const {
  const auto uses_passes = [](const RunnerIdentity* runner) { return runner->opt_level > 0; };
  return std::ranges::any_of(heard_, [&](const RunnerIdentity* other) {
    return other->name != heard_.front()->name && !std::ranges::all_of(heard_, uses_passes);
  });
}

void Witnesses::Dispute(const std::string& one, const std::string& other, const std::string& how) {
  if (dispute_) return;
  dispute_ = {SampleStatus::kDisputed,
              absl::StrCat(one, " and ", other,
                           " disagree, and nothing independent says which is right: ", how)};
}

}  // namespace bfbench
