// The way to scripts/plot, which draws with matplotlib.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "harness/results/run.h"

namespace bfbench {

inline constexpr std::array<std::string_view, 3> kPlotExtensions = {".svg", ".png", ".html"};

// The contents of a file with that extension. `charts` is a comma-separated list of the script's
// charts, or empty for its choice.
absl::StatusOr<std::string> Plot(std::span<const Run> runs, std::string_view extension,
                                 const std::string& charts, const std::string& title);

}  // namespace bfbench
