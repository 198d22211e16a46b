#include "harness/system/isolate.h"

#include "backends/system/interrupt.h"
#include "harness/system/pipe.h"
#include "harness/system/status_macros.h"

namespace bfbench {

absl::StatusOr<Isolated> Isolate(absl::FunctionRef<std::string()> work, double timeout_seconds) {
  // Ends a whole reply, which tells it from that of work that called exit(0).
  constexpr std::string_view kEndOfReply = ".";
  BFBENCH_ASSIGN_OR_RETURN(Collector reply, Collector::Create());
  const auto answer = [&] {
    return WriteFully(reply.writer(), work()) | WriteFully(reply.writer(), kEndOfReply);
  };
  BFBENCH_ASSIGN_OR_RETURN(Child child, Child::Fork(answer));

  const Deadline deadline(timeout_seconds);
  Child::Event event = Child::Event::kReady;
  while (event == Child::Event::kReady) {
    pollfd readable = reply.Readable();
    event = child.Await(deadline, {&readable, 1});
    reply.Collect();
  }
  const int status = child.Stop().wait_status;

  BFBENCH_RETURN_IF_ERROR(CheckInterrupt());
  if (event == Child::Event::kTimedOut) {
    return Isolated{Isolated::Fate::kTimedOut, DescribeTimeout(timeout_seconds)};
  }
  if (status != 0 || reply.bytes().empty()) {
    return Isolated{Isolated::Fate::kCrashed, DescribeExit(status)};
  }
  reply.bytes().pop_back();
  return Isolated{Isolated::Fate::kReturned, std::move(reply.bytes())};
}

}  // namespace bfbench
