#include "harness/fuzz/trial.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "harness/fuzz/outsider.h"

namespace bfbench::fuzz {
namespace {

// Gives a closed form to every loop that the reference interpreter counts cheaply.
constexpr PassSet kTextbook = PassSet::Level(2);

constexpr double kMaxPlainCommands = 1e8;

bool HasTextbook(PassSet passes) { return kTextbook.Without(passes) == PassSet(); }

PassSet Union(PassSet set, PassSet other) {
  for (const PassInfo& info : kPasses) {
    if (other.Has(info.pass)) set = set.With(info.pass);
  }
  return set;
}

}  // namespace

PassSet AnyPasses(Dice& dice) {
  constexpr PassSet kAll = PassSet::Level(kMaxOptLevel);
  switch (dice.Below(6)) {
    case 0: return PassSet::Level(dice.Between(0, kMaxOptLevel));
    case 1: return PassSet().With(dice.Among(kPasses).pass);
    case 2: return kTextbook.With(dice.Among(kPasses).pass);
    case 3: return kAll.Without(dice.Among(kPasses).pass);
    case 4: return kAll;
    default: break;
  }
  PassSet passes;
  for (const PassInfo& info : kPasses) {
    if (dice.Percent(65)) passes = passes.With(info.pass);
  }
  return passes;
}

Trial AnyTrial(Dice& dice, const Backend& backend, PassSet other_passes,
               const Behaviour& expected) {
  Trial trial{&backend, dice.OneIn(2) ? PassSet::Level(backend.default_level) : other_passes};
  if (expected.commands > (dice.OneIn(20) ? 500'000 : 20'000)) {
    trial.passes = Union(trial.passes, kTextbook);
  }
  // The same throw on every machine, so that a seed means the same wherever the CPU allows.
  const size_t kind = dice.Below(VectorsOf(Cpu::kX86).size());
  const std::span<const Vectors> available = AvailableVectors();
  if (backend.uses_vectors) trial.vectors = available[std::min(kind, available.size() - 1)];
  trial.warm_up = dice.Among({0.0, 0.0, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 1.0});
  if (dice.OneIn(2)) trial.registers = dice.Between(0, 8);
  return trial;
}

bool Suits(const Trial& trial, const Sample& sample) {
  if (trial.outsider != nullptr) return trial.outsider->Admits(sample);
  return sample.expected.fate != Fate::kUnknown &&
         (HasTextbook(trial.passes) || sample.expected.commands <= kMaxPlainCommands);
}

double ExpectedSeconds(const Trial& trial, const Sample& sample) {
  const Behaviour& expected = sample.expected;
  if (trial.outsider != nullptr) return trial.outsider->ExpectedSeconds(expected);
  const double ops =
      HasTextbook(trial.passes) ? static_cast<double>(expected.steps) : expected.commands;
  return 0.01 + 1e-7 * ops + 1e-6 * static_cast<double>(sample.specimen.source.size());
}

std::string Switches(const Trial& trial) {
  if (trial.outsider != nullptr) return trial.outsider->flag();
  std::string flags = absl::StrCat("--backend=", std::string(trial.backend->name));
  int level = kMaxOptLevel;
  while (level >= 0 && trial.passes != PassSet::Level(level)) --level;
  if (level >= 0) {
    absl::StrAppend(&flags, " --opt=", level);
  } else {
    std::vector<std::string> names;
    for (const PassInfo& info : kPasses) {
      if (trial.passes.Has(info.pass)) names.emplace_back(info.name);
    }
    absl::StrAppend(&flags, " --passes=", absl::StrJoin(names, ","));
  }
  if (trial.backend->uses_vectors) {
    absl::StrAppend(&flags,
                    " --vectors=", std::string(kVectorsNames[static_cast<int>(trial.vectors)]));
  }
  if (trial.warm_up != 1) absl::StrAppend(&flags, " --warm-up=", trial.warm_up);
  if (trial.backend->uses_vectors && trial.registers != Options().registers) {
    absl::StrAppend(&flags, " --registers=", trial.registers);
  }
  return flags;
}

}  // namespace bfbench::fuzz
