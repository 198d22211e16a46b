// A sampling profiler's clock: interrupts this thread at a steady rate, and says where it was.
#pragma once

#include <csignal>
#include <memory>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "platform/platform.h"

namespace bfbench {

// One exists at a time. It starts paused.
class Sampler {
 public:
  // Runs in a signal handler. `generated` is the address that was interrupted if that is outside
  // the executable and its libraries, and null otherwise. No C++ code is half done in the first
  // case, so the observer may then read any data structure.
  using Observer = absl::FunctionRef<void(const void* generated)>;

  // What `observer` refers to outlives the sampler.
  static absl::StatusOr<std::unique_ptr<Sampler>> Create(Observer observer);

  Sampler(const Sampler&) = delete;
  Sampler& operator=(const Sampler&) = delete;
  ~Sampler();

  void Resume();
  void Pause();

 private:
  explicit Sampler(Observer observer);
  static void OnTick(int signal, siginfo_t* info, void* context);

  Observer observer_;
  std::optional<platform::ThreadTimer> timer_{SIGPROF};
  struct sigaction earlier_ = {};
  std::vector<platform::AddressRange> loaded_ = platform::LoadedSegments();
};

}  // namespace bfbench
