// The protocol of bfbench-warden, a tiny process that stands between the harness and a command:
//
//   bfbench-warden REPORT_DESCRIPTOR TIMEOUT_SECONDS COMMAND...
//
// Linux counts the memory that a process had before exec in its peak, so a command started by the
// harness itself would seem as large as the harness. The warden also adopts the command's orphans,
// and kills them all when the command ends, when it gets SIGTERM, or when the harness dies.
#pragma once

#include "harness/system/usage.h"

namespace bfbench {

struct WardenReport {
  int start_error = 0;  // The errno, if the command could not be started.
  bool timed_out = false;
  int wait_status = 0;
  Usage usage = {};
};

}  // namespace bfbench
