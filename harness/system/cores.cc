#include "harness/system/cores.h"

#include <cerrno>

#include "absl/strings/str_cat.h"
#include "platform/platform.h"

namespace bfbench {

absl::Status PinToCore(std::optional<int> core) {
  const int number = core.value_or(platform::CurrentCore());
  if (platform::PinToCore(number)) return absl::OkStatus();
  return absl::ErrnoToStatus(errno, absl::StrCat("cannot run on core ", number));
}

void Unpin() { platform::Unpin(); }

}  // namespace bfbench
