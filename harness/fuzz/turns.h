// Lets forked workers run engines side by side, or one of them alone.
#pragma once

#include <fcntl.h>

#include "platform/platform.h"

namespace bfbench::fuzz {

// Held while an engine runs. It is a record lock, which the kernel frees if its worker is killed.
class Turn {
 public:
  enum class Kind { kShared = F_RDLCK, kAlone = F_WRLCK };

  // Call it before the first fork, so that all workers lock the same file.
  static int File() {
    static const int file = platform::OpenAnonymousFile("bfbench-turns");
    return file;
  }

  explicit Turn(Kind kind) {
    // The queue keeps a stream of shared turns from starving a worker that waits to be alone.
    Lock(kQueue, F_WRLCK);
    Lock(kStage, static_cast<int>(kind));
    Lock(kQueue, F_UNLCK);
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { Lock(kStage, F_UNLCK); }

 private:
  enum Byte { kQueue, kStage };

  // Only an interrupt cuts the wait short, and the run that follows then ends at once.
  static void Lock(Byte byte, int type) {
    struct flock lock = {};
    lock.l_type = static_cast<short>(type);
    lock.l_start = byte;
    lock.l_len = 1;
    fcntl(File(), F_SETLKW, &lock);
  }
};

}  // namespace bfbench::fuzz
