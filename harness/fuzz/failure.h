#pragma once

#include <array>
#include <string>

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

}  // namespace bfbench::fuzz
