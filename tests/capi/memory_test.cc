// Makes each allocation fail in turn. A sanitizer has its own malloc, so it leaves this out.
#include <cerrno>
#include <cstdlib>

#include "tests/capi/support.h"

namespace {

// Negative for no limit.
thread_local int64_t allocations_left = -1;

}  // namespace

extern "C" void* __libc_malloc(size_t bytes);

// Both operator new and asmjit call this.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's name is reserved.
extern "C" void* malloc(size_t bytes) noexcept {
  if (allocations_left == 0) {
    errno = ENOMEM;
    return nullptr;
  }
  if (allocations_left > 0) --allocations_left;
  return __libc_malloc(bytes);
}

namespace bfbench {
namespace {

using MemoryTest = BackendTest;

TEST_P(MemoryTest, RunningOutAtAnyPointIsAStatusAndDoesNoLastingHarm) {
  const bfbench_options options = {.backend = GetParam()};
  const std::string expected = CounterOutput(255);
  std::string output = expected;
  for (int64_t allowed = 0;; ++allowed) {
    bfbench_program* compiled = nullptr;
    bfbench_report report;
    allocations_left = allowed;
    bfbench_status status =
        bfbench_compile(kCounter, sizeof kCounter - 1, &options, &compiled, &report);
    if (status == BFBENCH_OK) {
      status = bfbench_run(compiled, "\xff", 1, output.data(), output.size(), nullptr, &report);
    }
    allocations_left = -1;

    const Program program(compiled, bfbench_program_free);
    if (program != nullptr) {
      ASSERT_EQ(RunOn(program, "\xff").output, expected) << allowed;
    }
    if (status == BFBENCH_OK) {
      EXPECT_GT(allowed, 0);
      EXPECT_EQ(report.bytes_written, expected.size());
      break;
    }
    ASSERT_EQ(status, BFBENCH_OUT_OF_MEMORY) << allowed << ": " << report.message;
  }
}

BFBENCH_ON_EVERY_BACKEND(MemoryTest);

}  // namespace
}  // namespace bfbench
