#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace bfbench {

struct Unmap {
  size_t bytes;

  void operator()(std::byte* start) const { munmap(start, bytes); }
};

using Mapping = std::unique_ptr<std::byte, Unmap>;

// Fresh pages that cost nothing until touched, unless `flags` has platform::kPrefault. Null on
// failure, with errno set.
inline Mapping MapZeroedPages(size_t bytes, int protection, int flags = 0) {
  void* start =
      mmap(nullptr, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
  return Mapping(start == MAP_FAILED ? nullptr : static_cast<std::byte*>(start), Unmap{bytes});
}

}  // namespace bfbench
