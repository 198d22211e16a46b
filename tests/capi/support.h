// The C interface with C++'s conveniences.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "capi/bfbench.h"

namespace bfbench {

// It only keeps a broken test from hanging.
inline constexpr double kLongSeconds = 120;
inline constexpr double kShortSeconds = 0.02;

using Program = std::unique_ptr<bfbench_program, decltype(&bfbench_program_free)>;
using Token = std::unique_ptr<bfbench_token, decltype(&bfbench_token_free)>;

inline Token NewToken() { return {bfbench_token_new(), bfbench_token_free}; }

inline Program Compiled(std::string_view source, const bfbench_options& options = {}) {
  bfbench_program* program = nullptr;
  bfbench_report report;
  EXPECT_EQ(bfbench_compile(source.data(), source.size(), &options, &program, &report), BFBENCH_OK)
      << report.message;
  return {program, bfbench_program_free};
}

struct Result {
  bfbench_status status;
  std::string output;
  bfbench_report report;
};

inline Result RunOn(const Program& program, std::string_view input = "",
                    const bfbench_limits& limits = {}, size_t capacity = 1 << 16) {
  Result result = {.output = std::string(capacity, '\0')};
  result.status = bfbench_run(program.get(), input.data(), input.size(), result.output.data(),
                              capacity, &limits, &result.report);
  result.output.resize(result.report.bytes_written);
  return result;
}

// Reads `input` a byte at a time, and calls `on_write` after each byte of output.
inline Result RunWatched(const Program& program, std::string_view input,
                         const bfbench_limits& limits, const std::function<void()>& on_write) {
  struct Host {
    std::string_view input;
    const std::function<void()>& on_write;
    Result result = {};
  } host = {input, on_write};
  const auto read = [](void* context, void* buffer, size_t /*capacity*/) -> ptrdiff_t {
    std::string_view& rest = static_cast<Host*>(context)->input;
    const size_t count = rest.copy(static_cast<char*>(buffer), 1);
    rest.remove_prefix(count);
    return count;
  };
  const auto write = [](void* context, const void* bytes, size_t size) {
    static_cast<Host*>(context)->result.output.append(static_cast<const char*>(bytes), size);
    static_cast<Host*>(context)->on_write();
    return 0;
  };
  const bfbench_callbacks callbacks = {read, write, &host, /*unbuffered=*/1};
  host.result.status =
      bfbench_run_callbacks(program.get(), &callbacks, &limits, &host.result.report);
  return host.result;
}

inline bfbench_status RunOffTheTape() {
  return RunOn(Compiled("+[>+]"), "", {.tape_cells = 1000}).status;
}

inline bfbench_status RunOutOfTime() {
  return RunOn(Compiled("+[]"), "", {.timeout_seconds = kShortSeconds}).status;
}

// Writes 1, 2, 3 and so on, 200 bytes for each unit of its input byte. A large byte makes it hot
// enough for `tiered` to compile.
inline constexpr char kCounter[] = ",[>++++++++++[>++++++++++[>+.+.<-]<-]<-]";

inline std::string CounterOutput(uint8_t input) {
  std::string output;
  for (int count = 1; count <= 200 * input; ++count) output += static_cast<char>(count);
  return output;
}

class BackendTest : public testing::TestWithParam<const char*> {
 protected:
  static Program Compile(std::string_view source, int cell_bits = 0) {
    return Compiled(source, {.backend = GetParam(), .cell_bits = cell_bits});
  }
};

inline std::vector<const char*> AvailableBackends() {
#if defined(__x86_64__) || defined(__aarch64__)
  return {"naive", "calls", "jumps", "folded", "goto", "jit", "tiered"};
#else
  return {"naive", "calls", "jumps", "folded", "goto"};
#endif
}

#define BFBENCH_ON_EVERY_BACKEND(suite)                                          \
  INSTANTIATE_TEST_SUITE_P(Every, suite, testing::ValuesIn(AvailableBackends()), \
                           [](const auto& test) { return std::string(test.param); })

}  // namespace bfbench
