// What the probes share: a way to put questions to an engine, and the dialect found so far.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "harness/engines/dialect.h"
#include "harness/engines/engine.h"

namespace bfbench {

std::string Repeat(std::string_view code, int64_t count);
inline std::string Add(int64_t amount) { return Repeat(amount > 0 ? "+" : "-", std::abs(amount)); }

// What a cell was seen to hold.
struct Readout {
  // Stands for every larger value too, and for the negative ones.
  static constexpr int kLarge = 300;

  std::optional<int> value;
  EngineAttempt attempt;

  // Whether the engine ended the program early of its own accord, with an error or without.
  bool stopped() const;
  // Such as "gave 1" or "was killed by SIGSEGV".
  std::string Describe() const;
};

// Once there is a flaw or an error, nothing more is run, and every answer is a failure.
class Examiner {
 public:
  Examiner(const Engine& engine, int cell_bits, double timeout_seconds)
      : engine_(engine), cell_bits_(cell_bits), timeout_seconds_(timeout_seconds) {}

  const Engine& engine() const { return engine_; }
  const DeclaredDialect& declared() const { return engine_.spec().declared; }
  int cell_bits() const { return cell_bits_; }
  double timeout_seconds() const { return timeout_seconds_; }
  const absl::Status& status() const { return status_; }
  bool is_over() const { return !status_.ok() || dialect.flaw; }

  EngineAttempt Run(Job job, std::optional<double> timeout_seconds = {});

  bool Prints(std::string_view code, std::string_view input, std::string_view output);

  // As Prints, but it is a flaw if not. `meaning` says what is then probably wrong.
  void Demand(std::string_view code, std::string_view input, std::string_view output,
              const std::string& meaning);

  // The cell on which `code` ends, which must have five blank cells to its right. The answer comes
  // as text, and takes the same time for any value.
  Readout Read(const std::string& code, std::string_view input = "",
               std::optional<double> timeout_seconds = {});

  // Only the first flaw counts.
  void Fail(std::string flaw);
  // It is a flaw if `key` was declared as anything but what was `found`.
  template <typename Choice>
  void CheckDeclared(const std::string& key, std::optional<Choice> choice, Choice found) {
    if (choice.value_or(found) == found) return;
    Fail(key + " is declared as " + Name(*choice) + ", but is " + Name(found));
  }

  EngineDialect dialect;

 private:
  const Engine& engine_;
  int cell_bits_;
  double timeout_seconds_;
  absl::Status status_;
};

// Such as `printed "AB"` or "exited with status 1".
std::string WhatHappened(const Attempt& attempt);

// The probes, in their order. Each relies on what those before it have shown.
void ProbeCells(Examiner& examiner);
void ProbeStreams(Examiner& examiner);
void ProbeTape(Examiner& examiner);

}  // namespace bfbench
