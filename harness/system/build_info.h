// What was built, and how.
#pragma once

#include <string>

namespace bfbench {

std::string Version();

// The abbreviated git commit, or "" when built outside a repository.
std::string Commit();

// Such as "gcc 12.2.0".
std::string CompilerName();

// Such as "Release" or "Debug+sanitizers".
std::string BuildType();

// False when the build is unoptimised, sanitized or checks assertions.
bool IsFitForTiming();

}  // namespace bfbench
