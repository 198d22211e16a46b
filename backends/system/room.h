#pragma once

#include <filesystem>
#include <string>

#include "absl/status/status.h"

namespace bfbench {

// Fails if the temporary folder is full or nearly so. A compiler that has just failed there may
// have removed its files, so some room is no proof that it had enough.
inline absl::Status CheckRoom(const std::string& folder) {
  constexpr uintmax_t kEnoughBytes = uintmax_t{1} << 20;
  std::error_code unknown;
  const std::filesystem::space_info space = std::filesystem::space(folder, unknown);
  if (unknown || space.capacity == 0 || space.available >= kEnoughBytes) return absl::OkStatus();
  return absl::ResourceExhaustedError("the temporary folder " + folder +
                                      " is full; make room, or name another in TMPDIR");
}

}  // namespace bfbench
