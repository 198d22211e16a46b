// Handles a signal in a process that belongs to someone else: whatever is not bfbench's own goes on
// to the handler that was there before.
#pragma once

#include <csignal>

namespace bfbench {

// Runs in a signal handler. False passes the signal on.
using SignalClaim = bool (*)(const siginfo_t& info, const ucontext_t& context);

// Makes `claim` the first to see `signal`, for the rest of the process's life or until the host
// installs a handler. It costs one system call when that is already so, so each run calls it.
// There may be one claim for SIGSEGV, and one for a signal that is ignored by default.
void PutHandlerFirst(int signal, SignalClaim claim);

// Gives this thread an alternate stack for handlers until it ends, unless it has one.
void EnsureAlternateStack();

}  // namespace bfbench
