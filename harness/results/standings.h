// The tables that sum a run up, with one row for each contender. Each takes a ranked run, and has
// no rows where it does not apply.
#pragma once

#include <string>

#include "harness/results/document.h"
#include "harness/results/run.h"

namespace bfbench {

// Who won, and by how much, in a sentence.
std::string Conclusion(const Run& run);

Section Ranking(const Run& run);
Section PassWorths(const Run& run);
Section Gains(const Run& run);

}  // namespace bfbench
