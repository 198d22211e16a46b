#include "harness/system/scratch_folder.h"

#include <cerrno>
#include <cstdlib>

namespace bfbench {

absl::StatusOr<ScratchFolder> ScratchFolder::Create() {
  std::error_code error;
  std::string path = std::filesystem::temp_directory_path(error) / "bfbench-XXXXXX";
  if (error) return absl::ErrnoToStatus(error.value(), "cannot use the folder in TMPDIR");
  if (mkdtemp(path.data()) == nullptr) return absl::ErrnoToStatus(errno, "cannot create " + path);
  return ScratchFolder(path);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  if (!path_.empty()) std::filesystem::remove_all(path_, ignored);
}

}  // namespace bfbench
