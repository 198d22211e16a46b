#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "platform/platform.h"

namespace bfbench::platform {

const int kPrefault = MAP_POPULATE;

void PreferHugePages(void* start, size_t bytes) { madvise(start, bytes, MADV_HUGEPAGE); }

void AvoidHugePages(void* start, size_t bytes) { madvise(start, bytes, MADV_NOHUGEPAGE); }

void ReturnFreedMemory() { malloc_trim(0); }

// Page faults are an eighth of a run that specialises. A short run must not wait for a huge page to
// be zeroed, so the heap is padded until only its next few pages are small.
void PreferHugePagesForHeap() {
  constexpr uintptr_t kHugePage = 2 << 20;
  constexpr uintptr_t kInSmallPages = 256 << 10;
  constexpr int kInHugePages = 32 << 20;
  constexpr int kUsualPad = 128 << 10;
  // Under a limit, the tape may need the room.
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit = {};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY) return;
  }
  mallopt(M_MMAP_THRESHOLD, 2 * kHugePage);
  mallopt(M_TRIM_THRESHOLD, 2 * kInHugePages);
  mallopt(M_TOP_PAD, kInHugePages);
  const auto end = reinterpret_cast<uintptr_t>(sbrk(0));
  const uintptr_t start = (end + 2 * kInSmallPages + kHugePage - 1) / kHugePage * kHugePage;
  // Never touched, so it takes no memory.
  [[maybe_unused]] static void* volatile padding =
      std::malloc(start - kInSmallPages - end + kUsualPad);
  mallopt(M_TOP_PAD, kUsualPad);
  auto* const new_end = static_cast<std::byte*>(sbrk(0));
  const auto bytes = static_cast<intptr_t>(reinterpret_cast<uintptr_t>(new_end) - start);
  if (bytes > 0) PreferHugePages(new_end - bytes, bytes);
}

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
