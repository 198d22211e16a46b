#include "backends/system/signal_chain.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <tuple>
#include <utility>

#include "backends/runtime/mapping.h"
#include "platform/platform.h"

namespace bfbench {
namespace {

// A handler that the host installs later keeps ours as its predecessor, and may call or restore it.
// If that led to the same place as the one that we then put in front, the two would pass a signal
// back and forth for ever. So each handler that we displace gets a link with its own entry point.
constexpr size_t kMaxLinks = 32;

struct Link {
  struct sigaction displaced;
  std::atomic<bool> has_run;  // For SA_RESETHAND.
};

struct Chain {
  std::atomic<SignalClaim> claim;
  std::array<Link, kMaxLinks> links;
};

Chain& ChainOf(int signal) {
  static constinit std::array<Chain, 2> chains = {};
  return chains[signal == SIGSEGV ? 0 : 1];
}

bool IsFunction(const struct sigaction& action) {
  return action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

// Does what the kernel would have done with the displaced action.
void PassOn(Link& link, int signal, siginfo_t* info, void* context) {
  const struct sigaction& action = link.displaced;
  const bool is_spent = (action.sa_flags & SA_RESETHAND) != 0 && link.has_run.exchange(true);
  if (IsFunction(action) && !is_spent) {
    return (action.sa_flags & SA_SIGINFO) != 0 ? action.sa_sigaction(signal, info, context)
                                               : action.sa_handler(signal);
  }
  const bool was_sent = info->si_code <= 0;
  if (signal != SIGSEGV || (was_sent && action.sa_handler == SIG_IGN)) return;
  // The process is to die. A faulting instruction runs again on return.
  const struct sigaction by_default = {};
  platform::SetSignalAction(signal, &by_default, nullptr);
  if (was_sent) raise(signal);
}

void Handle(size_t link, int signal, siginfo_t* info, void* context) {
  Chain& chain = ChainOf(signal);
  if (!chain.claim.load()(*info, *static_cast<const ucontext_t*>(context))) {
    PassOn(chain.links[link], signal, info, context);
  }
}

template <size_t kLink>
[[gnu::no_sanitize_thread]] void Enter(int signal, siginfo_t* info, void* context) {
  // A timer's signal comes again.
  if (info->si_code == SI_TIMER && platform::InterruptedSanitizer(context)) return;
  Handle(kLink, signal, info, context);
}

constexpr auto kEntryPoints = []<size_t... kLinks>(std::index_sequence<kLinks...>) {
  return std::array{&Enter<kLinks>...};
}
(std::make_index_sequence<kMaxLinks>());

// kMaxLinks if the handler is not ours.
size_t LinkEnteredBy(const struct sigaction& action) {
  return std::ranges::find(kEntryPoints, action.sa_sigaction) - kEntryPoints.begin();
}

struct sigaction ActionOf(int signal) {
  struct sigaction action = {};
  platform::SetSignalAction(signal, nullptr, &action);
  return action;
}

// The link that leads to `displaced`, or else a new one. SA_ONSTACK marks a link as used.
size_t LinkFor(Chain& chain, struct sigaction displaced) {
  displaced.sa_flags |= SA_ONSTACK;
  for (size_t index = 0; index < kMaxLinks; ++index) {
    Link& link = chain.links[index];
    if (link.displaced.sa_flags == 0) link.displaced = displaced;
    if (link.displaced.sa_handler == displaced.sa_handler &&
        link.displaced.sa_flags == displaced.sa_flags) {
      link.has_run = false;
      return index;
    }
  }
  return kMaxLinks;
}

class AlternateStack {
 public:
  AlternateStack() {
    if (Current() != nullptr) return;
    memory_ = MapZeroedPages(kGuardBytes + kBytes, PROT_NONE);
    if (memory_ == nullptr || mprotect(start(), kBytes, PROT_READ | PROT_WRITE) != 0) return;
    stack_t stack = {};
    stack.ss_sp = start();
    stack.ss_size = kBytes;
    sigaltstack(&stack, nullptr);
  }

  ~AlternateStack() {
    if (memory_ == nullptr || Current() != start()) return;
    stack_t none = {};
    none.ss_flags = SS_DISABLE;
    // It fails when a handler on this very stack calls exit.
    if (sigaltstack(&none, nullptr) != 0) std::ignore = memory_.release();
  }

 private:
  // Roomy, since the host's handlers run on it too. Only the pages that are used cost memory.
  static constexpr size_t kBytes = size_t{256} << 10;
  static constexpr size_t kGuardBytes = size_t{64} << 10;  // The largest size of a page.

  static void* Current() {
    stack_t stack = {};
    sigaltstack(nullptr, &stack);
    return (stack.ss_flags & SS_DISABLE) != 0 ? nullptr : stack.ss_sp;
  }

  std::byte* start() const { return memory_.get() + kGuardBytes; }

  Mapping memory_;
};

}  // namespace

void PutHandlerFirst(int signal, SignalClaim claim) {
  // A host that saves and restores a handler with `signal` loses its flags.
  struct sigaction action = ActionOf(signal);
  if (LinkEnteredBy(action) < kMaxLinks && (action.sa_flags & SA_SIGINFO) != 0) return;

  static constinit std::mutex mutex;
  const std::lock_guard lock(mutex);
  Chain& chain = ChainOf(signal);
  action = ActionOf(signal);
  size_t link = LinkEnteredBy(action);
  if (link == kMaxLinks) link = LinkFor(chain, action);
  // Links run out against a rival that does as this does, such as a second copy of bfbench. It then
  // stays in front, and passes our signals on.
  if (link == kMaxLinks) return;
  chain.claim = claim;

  // The displaced handler runs with the mask that it asked for.
  action = chain.links[link].displaced;
  const int kept = IsFunction(action) ? action.sa_flags & (SA_NODEFER | SA_RESTART) : 0;
  action.sa_flags = kept | SA_SIGINFO | SA_ONSTACK;
  action.sa_sigaction = kEntryPoints[link];
  platform::SetSignalAction(signal, &action, nullptr);
}

void EnsureAlternateStack() { static thread_local const AlternateStack stack; }

}  // namespace bfbench
