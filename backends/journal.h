// What a backend that works in tiers is doing, and what it has decided, for `profile`.
#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

namespace bfbench {

enum class Activity : uint8_t {
  kInterpreting,  // Or running general native code.
  kCompiling,
  kRunningMemoized,
  kSpecializing,
  kRunningSpecialized,  // In the graph's interpreter or its native code.
  kCompilingSpecialized,
};

// One stretch of a run that was specialised.
struct Specialization {
  enum class Ending {
    kLasted,          // To the end of the run.
    kKeptGrowing,     // New states of the pointer and the markers cost more than they saved.
    kSavedTooLittle,  // The code that was left was nearly as long as the general code.
    kOutOfMemory,
    kLeftTape,
  };

  uint32_t source;  // Of the loop where it began.
  Ending ending = Ending::kLasted;
  size_t versions = 0;
  size_t traces = 0;
  double shrinkage = 0;  // Instructions of general code for each one that was left.
};

struct Journal {
  // A signal handler may read this.
  std::atomic<Activity> activity = Activity::kInterpreting;
  std::vector<Specialization> specializations;
};

// Notes an activity for as long as it lives, so it belongs within Machine::Uninterrupted.
class ScopedActivity {
 public:
  ScopedActivity(Journal* journal, Activity activity) : journal_(journal) {
    if (journal != nullptr) earlier_ = journal->activity.exchange(activity);
  }
  ScopedActivity(const ScopedActivity&) = delete;
  ScopedActivity& operator=(const ScopedActivity&) = delete;
  ~ScopedActivity() {
    if (journal_ != nullptr) journal_->activity = earlier_;
  }

 private:
  Journal* journal_;
  Activity earlier_ = Activity::kInterpreting;
};

}  // namespace bfbench
