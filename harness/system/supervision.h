#pragma once

#include <cstdlib>

#include "backends/system/interrupt.h"
#include "harness/system/scratch_folder.h"

namespace bfbench {

// Held by a command from before its first child to its end, so that it leaves nothing behind. A
// child that is killed cannot remove its temporary files, so TMPDIR becomes a folder that goes
// with this, also on Ctrl-C.
class Supervision {
 public:
  Supervision() {
    // Otherwise whatever needs a temporary file says what is wrong, and the rest works.
    if (scratch_.ok()) setenv("TMPDIR", scratch_->path().c_str(), /*replace=*/1);
  }

 private:
  InterruptGuard guard_;  // Goes last, as that may end the process.
  absl::StatusOr<ScratchFolder> scratch_ = ScratchFolder::Create();
};

}  // namespace bfbench
