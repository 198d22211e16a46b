// Compares entrants with one another, where nothing independent says what is right.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/gate/judgement.h"
#include "harness/runners/runner.h"

namespace bfbench {

// Of one program. The first to be heard is no more trusted than the rest.
class Witnesses {
 public:
  // Each takes an attempt that halted.
  void HearOutput(const RunnerIdentity& runner, const std::string& output);
  void HearState(const RunnerIdentity& runner, const FinalState& state);

  // Names the first two that differed. It stands against all that were heard.
  const std::optional<Judgement>& dispute() const { return dispute_; }

  // Whether two that share no optimiser gave the output.
  bool is_corroborated() const;

 private:
  void Dispute(const std::string& one, const std::string& other, const std::string& how);

  std::vector<const RunnerIdentity*> heard_;
  std::string first_output_;
  std::optional<ReferenceState> first_state_;
  std::optional<Judgement> dispute_;
};

}  // namespace bfbench
