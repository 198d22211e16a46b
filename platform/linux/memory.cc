#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "platform/platform.h"

namespace bfbench::platform {

const int kPrefault = MAP_POPULATE;

void PreferHugePages(void* start, size_t bytes) { madvise(start, bytes, MADV_HUGEPAGE); }

void AvoidHugePages(void* start, size_t bytes) { madvise(start, bytes, MADV_NOHUGEPAGE); }

void ReturnFreedMemory() { malloc_trim(0); }

bool DiscardPages(void* start, size_t bytes) { return madvise(start, bytes, MADV_DONTNEED) == 0; }

// A page that has been written is in memory or swapped out, and the page map has a bit for each.
void ForEachTouchedPage(const std::byte* start, size_t pages,
                        const std::function<void(const std::byte* page)>& visit) {
  constexpr uint64_t kPresentOrSwapped = uint64_t{3} << 62;
  constexpr size_t kEntryBytes = sizeof(uint64_t);
  const size_t page = sysconf(_SC_PAGESIZE);
  std::vector<uint64_t> entries(size_t{1} << 12);
  const int map = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
  for (size_t first = 0; first < pages; first += entries.size()) {
    const size_t count = std::min(entries.size(), pages - first);
    const size_t number = reinterpret_cast<uintptr_t>(start) / page + first;
    if (pread(map, entries.data(), count * kEntryBytes, number * kEntryBytes) !=
        static_cast<ssize_t>(count * kEntryBytes)) {
      std::ranges::fill(entries, kPresentOrSwapped);
    }
    for (size_t index = 0; index < count; ++index) {
      if ((entries[index] & kPresentOrSwapped) != 0) visit(start + (first + index) * page);
    }
  }
  close(map);
}

}  // namespace bfbench::platform
