#include "harness/fuzz/failure.h"

#include <algorithm>

namespace bfbench::fuzz {

std::optional<Failure> CompareOutput(std::string_view actual, const Behaviour& expected) {
  const auto [got, wanted] = std::ranges::mismatch(actual, expected.output);
  if (got != actual.end() && wanted != expected.output.end()) {
    return Differs<int>(Symptom::kOutput, absl::StrCat("output byte ", got - actual.begin()),
                        static_cast<uint8_t>(*got), static_cast<uint8_t>(*wanted));
  }
  if (expected.fate == Fate::kHalts && actual.size() != expected.output.size()) {
    return Differs(Symptom::kOutput, "the length of the output", actual.size(),
                   expected.output.size());
  }
  return std::nullopt;
}

}  // namespace bfbench::fuzz
