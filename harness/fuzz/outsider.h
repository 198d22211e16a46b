// An outside engine under test. It gets only programs that its dialect can run, and since its tape
// cannot be seen, they print it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/engines/dialect.h"
#include "harness/engines/engine.h"
#include "harness/fuzz/failure.h"
#include "harness/fuzz/generate/dice.h"
#include "harness/fuzz/specimen.h"
#include "harness/fuzz/turns.h"

namespace bfbench::fuzz {

class Outsider {
 public:
  // Probes and prints its dialect: one for each width if it takes {cell_bits}. Fails if none has
  // the width and the rule that are asked for. `flag` is what named it on the command line.
  static absl::StatusOr<Outsider> Create(EngineSpec spec, std::string flag,
                                         std::optional<int> cell_bits, std::optional<EofRule> eof);

  const std::string& name() const { return engine_.name(); }
  const std::string& flag() const { return flag_; }

  // Whether a probe failed, which is a finding by itself.
  bool is_flawed() const;

  Sample Generate(Dice& dice, std::span<const Specimen> originals) const;

  // Whether the program halts soon, and keeps inside a dialect.
  bool Admits(const Sample& sample) const { return ModeFor(sample) != nullptr; }

  // Ample time for a sound engine, however plain, to run the program.
  double ExpectedSeconds(const Behaviour& expected) const;

  // For a sample that it admits. A failure counts only if it repeats while no other engine runs,
  // since an engine may use fixed names for its files.
  std::optional<Failure> Judge(const Sample& sample, double timeout_seconds) const;

 private:
  struct Mode {
    int asked_bits;  // What {cell_bits} is given.
    EngineDialect dialect;
  };

  Outsider(Engine engine, std::string flag) : engine_(std::move(engine)), flag_(std::move(flag)) {}

  const Mode* ModeFor(const Sample& sample) const;
  std::optional<Failure> Run(const Sample& sample, double timeout_seconds, Turn::Kind kind) const;

  Engine engine_;
  std::string flag_;
  std::vector<Mode> modes_;
  double start_up_seconds_ = 0;
  mutable Turn::Kind turn_ = Turn::Kind::kShared;  // Until this worker has seen a clash.
};

}  // namespace bfbench::fuzz
