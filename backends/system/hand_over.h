#pragma once

#include <atomic>

// Null unless the process runs under ThreadSanitizer.
extern "C" [[gnu::weak]] void __tsan_acquire(void* address);
extern "C" [[gnu::weak]] void __tsan_release(void* address);

namespace bfbench {

// As exchange, for an atomic by which memory passes from thread to thread. In a host that is built
// with ThreadSanitizer while bfbench is not, the sanitizer sees our allocations but not our
// atomics, and would report races.
template <typename Value>
Value HandOver(std::atomic<Value>& slot, Value value) {
  if (__tsan_release != nullptr) __tsan_release(&slot);
  const Value earlier = slot.exchange(value);
  if (__tsan_acquire != nullptr) __tsan_acquire(&slot);
  return earlier;
}

}  // namespace bfbench
