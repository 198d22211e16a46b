// Results for programs to read. See docs/reports.md.
#pragma once

#include <span>
#include <string>

#include "harness/results/comparison.h"
#include "harness/results/run.h"

namespace bfbench {

// Of runs that have been ranked.
std::string ToJson(std::span<const Run> runs, const std::string& title);

std::string ToJson(const Comparison& comparison);

// All that the plotting script is handed: the runs, their comparison if there are two, and the
// tables, so that it computes nothing and formats no table.
std::string ToPlotJson(std::span<const Run> runs, const std::string& title);

}  // namespace bfbench
