// What the gate found, for people and for CI. `records` has one for each runner.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "harness/gate/gate.h"

namespace bfbench {

enum class GateFormat { kTable, kMarkdown, kJson, kJunit };
inline constexpr std::array<std::string_view, 4> kGateFormatNames = {"table", "markdown", "json",
                                                                     "junit"};

std::string FormatGate(const Runners& runners, std::span<const GateRecord> records,
                       GateFormat format);

// For a timing run: how many passed, and how many programs each of those ran.
std::string SummariseGate(const Runners& runners, std::span<const GateRecord> records);

}  // namespace bfbench
