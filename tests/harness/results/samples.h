// Made-up samples for the tests of this folder.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "harness/results/sample.h"

namespace bfbench {

inline Sample Timed(const std::string& program, const std::string& backend, uint64_t total_ns) {
  Sample sample;
  sample.program = program;
  sample.backend = backend;
  sample.opt_level = 0;
  sample.total_ns = total_ns;
  return sample;
}

inline Sample Failed(const std::string& program, const std::string& backend, SampleStatus status) {
  Sample sample = Timed(program, backend, 0);
  sample.total_ns.reset();
  sample.status = status;
  return sample;
}

// Nine copies of each, whose times lie within 0.4% on either side of its own.
inline std::vector<Sample> Repeated(std::initializer_list<Sample> originals) {
  std::vector<Sample> samples;
  for (const Sample& original : originals) {
    for (uint64_t per_mille = 996; per_mille <= 1004; ++per_mille) {
      samples.push_back(original);
      if (original.total_ns) samples.back().total_ns = *original.total_ns * per_mille / 1000;
    }
  }
  return samples;
}

}  // namespace bfbench
