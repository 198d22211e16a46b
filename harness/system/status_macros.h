// Early returns for absl::Status, which this version of Abseil does not offer.
#pragma once

#include <utility>

#include "absl/status/statusor.h"

#define BFBENCH_RETURN_IF_ERROR(expression)                                    \
  do {                                                                         \
    if (absl::Status returned = (expression); !returned.ok()) return returned; \
  } while (false)

// `target` is a variable or a declaration, and `expression` an absl::StatusOr.
#define BFBENCH_ASSIGN_OR_RETURN(target, expression) \
  BFBENCH_ASSIGN_VIA(BFBENCH_JOIN(result_, __LINE__), target, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): declarations cannot be put in parentheses.
#define BFBENCH_ASSIGN_VIA(result, target, expression) \
  auto result = (expression);                          \
  if (!result.ok()) return std::move(result).status(); \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define BFBENCH_JOIN(left, right) BFBENCH_JOIN_EXPANDED(left, right)
#define BFBENCH_JOIN_EXPANDED(left, right) left##right
