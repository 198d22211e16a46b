#include "backends/runtime/tape.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "frontend/ir.h"
#include "platform/platform.h"

namespace bfbench {
namespace {

constexpr size_t kWidestVectorRead = 256;
constexpr size_t kHugePageBytes = size_t{2} << 20;

size_t PageBytes() { return sysconf(_SC_PAGESIZE); }

size_t RoundUpToPage(size_t bytes) { return (bytes + PageBytes() - 1) / PageBytes() * PageBytes(); }

size_t UsableBytesEachSide(CellWidth width, uint64_t cells) {
  return RoundUpToPage((cells + 1 + kMaxSpeculation) * width.bytes() + kWidestVectorRead);
}

bool AllZero(const std::byte* start, size_t bytes) {
  return start[0] == std::byte{0} && std::memcmp(start, start + 1, bytes - 1) == 0;
}

}  // namespace

absl::StatusOr<Tape> Tape::Reserve(CellWidth width, uint64_t cells_each_side, uint32_t reach) {
  if (cells_each_side > kMaxTapeCells) {
    return absl::OutOfRangeError(absl::StrCat("--tape-cells can be at most ", kMaxTapeCells));
  }
  const size_t usable = UsableBytesEachSide(width, cells_each_side);
  // Passes reorder the accesses of straight-line code, which can double the gap between two.
  const size_t guard = RoundUpToPage((2 * size_t{reach} + kMaxSpeculation) * width.bytes());
  const size_t bytes = 2 * (usable + guard);
  const auto failure = [&] {
    return absl::ResourceExhaustedError(absl::StrCat(
        "cannot reserve ", bytes >> 20, " MiB of memory for the tape: ", std::strerror(errno),
        "; raise the memory limit or lower --tape-cells"));
  };

  Mapping mapping = MapZeroedPages(bytes, PROT_NONE);
  if (mapping == nullptr) return failure();
  Tape tape(std::move(mapping), width, cells_each_side);
  if (mprotect(tape.origin() - usable, 2 * usable, PROT_READ | PROT_WRITE) != 0) return failure();
  // Where huge pages are the default, a tiny program would otherwise spend most of its time waiting
  // for the kernel to zero one. A program that goes further than this gains from them.
  const size_t near = std::min(usable, kHugePageBytes);
  platform::AvoidHugePages(tape.origin() - near, 2 * near);
  return tape;
}

int64_t Tape::IndexOf(const void* cell) const {
  return (static_cast<const std::byte*>(cell) - origin()) / width_.bytes();
}

std::string Tape::Excerpt(int64_t pointer, int64_t first, int64_t last) const {
  constexpr int64_t kRadius = 8;
  std::string text = absl::StrCat("at cell ", pointer, ":");
  last = std::min(last, pointer + kRadius);
  for (int64_t index = std::max(first, pointer - kRadius); index <= last; ++index) {
    const uint64_t value = CellAt(index);
    text += index == pointer ? absl::StrCat(" [", value, "]") : absl::StrCat(" ", value);
  }
  return text;
}

void Tape::Clear(int64_t first, int64_t last) {
  std::memset(origin() + first * width_.bytes(), 0, (last - first + 1) * width_.bytes());
}

// Every run uses the pages at the origin, and Overran reads those at the ends. Zeroing them takes
// less time than faulting them in again would.
bool Tape::ClearAll() {
  constexpr size_t kNearBytes = size_t{16} << 10;
  const size_t usable = UsableBytesEachSide(width_, cells_each_side_);
  const size_t near = std::min(RoundUpToPage(kNearBytes), usable);
  const size_t far =
      std::max(near, RoundUpToPage(cells_each_side_ * width_.bytes() + 1) - PageBytes());
  std::memset(origin() - near, 0, 2 * near);
  for (std::byte* end : {origin() - usable, origin() + far}) {
    if (far < usable && !AllZero(end, usable - far)) std::memset(end, 0, usable - far);
  }
  return far == near || (platform::DiscardPages(origin() - far, far - near) &&
                         platform::DiscardPages(origin() + near, far - near));
}

bool Tape::Contains(const void* address) const {
  return address >= mapping_.get() && address < mapping_.get() + mapping_.get_deleter().bytes;
}

bool Tape::Overran() const {
  const size_t usable = UsableBytesEachSide(width_, cells_each_side_);
  const size_t left = cells_each_side_ * width_.bytes();
  const size_t right = left + width_.bytes();
  return !AllZero(origin() - usable, usable - left) || !AllZero(origin() + right, usable - right);
}

}  // namespace bfbench
