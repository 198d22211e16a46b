#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "harness/fuzz/reference.h"

namespace bfbench::fuzz {

enum class Symptom {
  kOutput,
  kBytesRead,
  kPointer,
  kTape,
  kHalts,    // Though the program never should.
  kStops,    // At a limit that the program does not reach.
  kRefuses,  // To compile, or the verifier rejects the IR.
  kCrash,
  kHang,
};

inline std::string Name(Symptom symptom) {
  constexpr std::array kNames = {"wrong-output", "wrong-reads", "wrong-pointer",
                                 "wrong-tape",   "halts",       "stops",
                                 "refuses",      "crash",       "hang"};
  return kNames[static_cast<int>(symptom)];
}

struct Failure {
  Symptom symptom;
  std::string detail;
};

inline Failure Refusal(const absl::Status& status) {
  return {Symptom::kRefuses, absl::StrCat(status.message())};
}

inline Failure Hang() { return {Symptom::kHang, "the run does not end"}; }

template <typename T>
Failure Differs(Symptom symptom, const std::string& what, T actual, T expected) {
  return {symptom, absl::StrCat(what, " is ", actual, " and should be ", expected)};
}

// The output of an endless program may stop anywhere.
std::optional<Failure> CompareOutput(std::string_view actual, const Behaviour& expected);

}  // namespace bfbench::fuzz
