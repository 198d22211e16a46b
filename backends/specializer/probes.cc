// The evaluator's looks ahead. Each runs code that the run has not come to, to learn whether a loop
// can be accelerated or a test starts a chain.
#include "backends/specializer/evaluator.h"

namespace bfbench::specializer {
namespace {

// One indirect jump costs about as much as this many tests.
constexpr int kFewestTestsInChain = 4;
constexpr int64_t kMaxStepsBetweenTests = 100;

// Each attempt runs the body twice, and so each loop in it four times.
constexpr int32_t kMaxOpsInAcceleration = 160;
constexpr int kMaxDepthOfAcceleration = 2;
constexpr size_t kMaxConditions = 5;
// A path that the run would never take can lead off over blank tape, which costs memory.
constexpr size_t kMaxNewPagesInTrial = 256;
// For the estimate of what general code would spend, where the count is not known.
constexpr int64_t kUsualTripsOfCarry = 16;
constexpr int64_t kTripsThatALeapCosts = 4;

}  // namespace

// For a small loop that is about to be tested.
bool Evaluator::Accelerate(const Place& place) {
  const Op& head = program_.ops[place.index];
  if (!options_.passes.Has(Pass::kAccelerate) || depth_ == kMaxDepthOfAcceleration ||
      head.arg - place.index > kMaxOpsInAcceleration) {
    return false;
  }
  const int64_t cost_before = general_cost_;
  const uint32_t journeys_before = journeys_;
  if (depth_++ == 0) {
    last_trial_step_ = steps_ + 2 * kMaxStepsInTrace;
    tape_.LimitGrowth(kMaxNewPagesInTrial);
  }
  const bool works = specializer::Accelerate(
      tape_, residual_, [&](Conditions& conditions) { return TryTrip(place, conditions); });
  if (--depth_ == 0) tape_.LimitGrowth(AbstractTape::kAnyGrowth);
  // The passes give general code a leap too, unless the loop goes on a journey.
  const int64_t trip_cost = (general_cost_ - cost_before) / 2;
  general_cost_ = cost_before;
  if (!works) return false;
  general_cost_ +=
      trip_cost * (journeys_ != journeys_before ? kUsualTripsOfCarry : kTripsThatALeapCosts);
  options_.context().Record(Rewrite::kLoopAccelerated, head.source);
  return true;
}

bool Evaluator::TryTrip(const Place& start, Conditions& conditions) {
  const int32_t end = program_.ops[start.index].arg;
  for (Place place = start; place.index != end || place.pointer != start.pointer;) {
    const std::optional<Test> test = TestAt(place);
    if (!test || conditions.size() == kMaxConditions || steps_ >= last_trial_step_) return false;
    const Term tested = tape_.Read(test->address).term;
    if (tested.is_known() && (place != start || tested.constant == 0)) return false;
    conditions.push_back({tested.base, tape_.width().Wrap(tested.constant - test->value)});
    PassTest(place);
    Run(place, Mode::kProbe, last_trial_step_ - steps_, end);
  }
  return true;
}

bool Evaluator::StartsChain(Place place) {
  const int64_t cost_before = general_cost_;
  const size_t code_before = residual_.size();
  const AbstractTape::Transaction probe = tape_.Begin();
  Term tested = tape_.Read(TestAt(place)->address).term;
  int tests = 1;
  for (; tests < kFewestTestsInChain; ++tests) {
    const Place before = place;
    PassTest(place);
    Run(place, Mode::kProbe, kMaxStepsBetweenTests);
    const std::optional<Test> test = TestAt(place);
    if (!test || test->value != 0 || place == before) break;
    const Term next = tape_.Read(test->address).term;
    if (next.base != tested.base || next == tested) break;
    tested = next;
  }
  tape_.RollBack(probe);
  tape_.ForgiveStraying();
  residual_.Truncate(code_before);
  general_cost_ = cost_before;
  return tests == kFewestTestsInChain;
}

}  // namespace bfbench::specializer
