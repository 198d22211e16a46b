// One measurement, which is one row of a results file. See docs/results-format.md.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/dialect.h"

namespace bfbench {

inline constexpr int kFormatVersion = 2;

inline constexpr const char* kWarningSeparator = " | ";

// After kOk, the gravest comes first.
enum class SampleStatus : uint8_t {
  kOk,
  kWrong,
  kCrash,
  kDisputed,
  kTimeout,
  kUnsupported,
  kUnchecked,
  kNotRun,
};
inline constexpr std::array<std::string_view, 8> kSampleStatusNames = {
    "ok", "wrong", "crash", "disputed", "timeout", "unsupported", "unchecked", "not-run"};

enum class Measured : uint8_t { kInProcess, kWholeProcess };
inline constexpr std::array<std::string_view, 2> kMeasuredNames = {"in-process", "whole-process"};

constexpr std::string_view Name(SampleStatus status) {
  return kSampleStatusNames[static_cast<int>(status)];
}
constexpr std::string_view Name(Measured how) { return kMeasuredNames[static_cast<int>(how)]; }

// What all the samples of one invocation share. Samples that differ in it are never pooled.
struct RunIdentity {
  std::string id;        // Unique, and nothing that a spreadsheet takes for a number or a date.
  std::string machine;   // CPU, cores and operating system.
  std::string compiler;  // The one that built bfbench.
  std::string build;     // Version, commit and build type.

  std::string invocation = {};  // The command line.
  std::string huge_pages = {};  // The kernel's mode for transparent huge pages.
  std::string warnings =
      {};  // What was known to be amiss at the start, joined by kWarningSeparator.

  bool operator==(const RunIdentity&) const = default;
};

struct Sample {
  RunIdentity run;

  std::string program;
  std::string program_hash;  // Of the program and its input.
  int cell_bits = 8;
  EofRule eof = EofRule::kZero;
  std::optional<uint64_t> commands;  // How many Brainfuck commands the program executes.
  std::string size;                  // Of a bundled benchmark's input.
  std::string expectation;           // Where the expected output came from, or "none".

  std::string backend;           // Or the name of an outside engine.
  std::optional<int> opt_level;  // Absent exactly for an outside engine.
  std::string pass_off;          // The passes of that level that were off, if any.
  std::string pass_on;           // Under --cumulative: the last pass that was on, or "none".
  Measured measured = Measured::kInProcess;
  std::optional<uint64_t> ops;  // How many ops of the IR are executed with those passes.

  // Of an engine.
  std::string command;
  std::string dialect;
  std::optional<uint64_t> startup_ns;

  int repetition = 0;
  std::optional<int> round;  // A program's samples in one round were taken back to back.
  SampleStatus status = SampleStatus::kOk;
  std::string detail;  // For people: why the status is not ok.

  // Written only when the status is ok. The first two are absent where they cannot be told apart.
  std::optional<uint64_t> prepare_ns;
  std::optional<uint64_t> run_ns;
  std::optional<uint64_t> total_ns;
  std::optional<uint64_t> cpu_ns;

  std::optional<uint64_t> peak_memory_bytes;
  std::optional<uint64_t> instructions;
  std::optional<uint64_t> cycles;
  std::optional<uint64_t> branch_misses;

  bool operator==(const Sample&) const = default;
};

}  // namespace bfbench
