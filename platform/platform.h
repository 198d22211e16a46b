// All that bfbench needs of an operating system beyond POSIX. A port implements this in a folder
// beside linux/.
#pragma once

#include <poll.h>
#include <sys/resource.h>
#include <sys/types.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace bfbench::platform {

// Memory. Every range starts on a page.

// A flag for mmap that faults all the pages in at once, or 0.
extern const int kPrefault;

// Hints, which a system may ignore.
void PreferHugePages(void* start, size_t bytes);
void AvoidHugePages(void* start, size_t bytes);
void ReturnFreedMemory();
void PreferHugePagesForHeap();  // For a process of one short run, before it allocates much.

// Gives private, anonymous pages back, so that they read as zero. False if the system refuses.
bool DiscardPages(void* start, size_t bytes);

// Visits, in order, at least those pages of an anonymous mapping that have been written.
void ForEachTouchedPage(const std::byte* start, size_t pages,
                        const std::function<void(const std::byte* page)>& visit);

// Signals. `context` is the third argument of a handler.

// As sigaction, but unseen by a sanitizer. ThreadSanitizer would hold a signal back until the
// thread's next library call, which an endless loop never makes.
void SetSignalAction(int signal, const struct sigaction* action, struct sigaction* earlier);

// Whether this code is built with ThreadSanitizer and the signal came inside its runtime. The
// handler must then return without running any instrumented code.
bool InterruptedSanitizer(const void* context);

uintptr_t InterruptedAddress(const void* context);

// Such as "SEGV", or null.
const char* SignalName(int signal);

// As poll, with `mask` as the thread's signal mask for just the time of the wait.
int PollWithMask(std::span<pollfd> descriptors, std::chrono::nanoseconds patience,
                 const sigset_t& mask);

// Sends a signal to the thread that made it, by the monotonic clock. It is independent of every
// other timer, and a forked child does not inherit it.
class ThreadTimer {
 public:
  explicit ThreadTimer(int signal);
  ThreadTimer(const ThreadTimer&) = delete;
  ThreadTimer& operator=(const ThreadTimer&) = delete;
  ~ThreadTimer();

  // The errno if the system had no timer to give, or 0.
  int error() const { return error_; }

  // Both are positive.
  void Start(std::chrono::nanoseconds first, std::chrono::nanoseconds period);
  void Stop() { Start({}, {}); }

  // Whether a signal came from any ThreadTimer. Safe in a handler.
  static bool Sent(const siginfo_t& info);

 private:
  void* id_ = nullptr;
  int error_ = 0;
};

// Processes.

struct AddressRange {
  uintptr_t start;
  uintptr_t end;

  bool Contains(uintptr_t address) const { return address >= start && address < end; }
};

// The memory that the executable and its shared libraries were loaded to.
std::vector<AddressRange> LoadedSegments();

// Empty if it is unknown.
std::string ExecutablePath();
std::vector<std::string> CommandLine();

uint64_t PeakBytes(const rusage& usage);

// Has this process sent `signal` when the thread that started it ends.
void SignalWhenParentEnds(int signal);

// Makes this process the parent of those of its descendants whose own parent ends.
void AdoptOrphans();

// Nothing if they cannot be listed.
std::optional<std::vector<pid_t>> AllProcesses();

// The ends for reading and writing, which close on exec. It holds `capacity` bytes if the system
// allows that. Nothing on failure, with errno set.
std::optional<std::array<int, 2>> OpenPipe(size_t capacity);

// A descriptor of an empty file that has no path, and closes on exec.
int OpenAnonymousFile(const char* label);

// Scheduling. A process passes these on to all that it starts.

int CurrentCore();

// False on failure, with errno set.
bool PinToCore(int core);

// Back to every core that it had before PinToCore.
void Unpin();

// While one lives, this process takes the core from no other when it wakes.
class BatchScheduling {
 public:
  BatchScheduling();
  BatchScheduling(const BatchScheduling&) = delete;
  BatchScheduling& operator=(const BatchScheduling&) = delete;
  ~BatchScheduling();

 private:
  bool has_changed_;
};

// The hardware.

// Whether both the CPU and the system support it. Only x86-64 has any.
enum class CpuFeature { kAvx2, kAvx512Bw, kBmi1, kLzcnt };
bool CpuHas(CpuFeature feature);

// Each is empty if it is unknown.
std::string CpuModel();
std::string HugePageMode();  // "always", "madvise" or "never".

enum class Event { kInstructions, kCycles, kBranchMisses, kPageFaults };

// A descriptor that counts in user mode, for this process and the children that it starts later:
// from now, or in each from when it calls exec. Negative on failure, with errno set.
int OpenCounter(Event event, bool from_exec);

// Nothing if it has not counted, or had to share the hardware with another.
std::optional<uint64_t> ReadCounter(int descriptor);

}  // namespace bfbench::platform
