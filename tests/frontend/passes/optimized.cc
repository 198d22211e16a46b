#include "tests/frontend/passes/optimized.h"

#include <gtest/gtest.h>

#include "absl/strings/str_join.h"
#include "frontend/parser.h"
#include "frontend/printer.h"
#include "frontend/verifier.h"

namespace bfbench {

std::string Optimized(std::string_view text, PassSet passes, int cell_bits, LoopProfile profile) {
  Program program = Parse({"test.b", text}, {.cell_bits = cell_bits}, Runs::kFolded).value();
  program.starts_on_blank_tape = false;
  Optimize(program, {.passes = passes, .profile = &profile});
  EXPECT_EQ(Verify(program), absl::OkStatus());
  return absl::StrJoin(program.ops, "; ",
                       [&](std::string* out, const Op& op) { *out += Describe(program, op); });
}

}  // namespace bfbench
