#include "harness/results/provenance.h"

#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "harness/corpus/names.h"
#include "harness/results/document.h"

namespace bfbench {
namespace {

constexpr double kTolerableWaiting = 0.05;

// Summed over the medians of several results.
struct Waiting {
  double wall_ns = 0;
  double cpu_ns = 0;

  void Add(const Result* result) {
    if (result == nullptr || !result->mean_cpu_share) return;
    wall_ns += result->total_ns.value;
    cpu_ns += result->total_ns.value * *result->mean_cpu_share;
  }
  double share() const { return wall_ns == 0 ? 0 : 1 - cpu_ns / wall_ns; }
};

void WarnOfWaiting(const Run& run, std::vector<std::string>& warnings) {
  Waiting of_backends;  // They never sleep, so time off the processor is another's doing.
  for (size_t index = 0; index < run.contenders.size(); ++index) {
    const Contender& contender = run.contenders[index];
    Waiting of_engine;
    for (const ProgramResults& program : run.programs) {
      (contender.is_engine() ? of_engine : of_backends).Add(program.Finished(index));
    }
    if (of_engine.share() <= kTolerableWaiting) continue;
    warnings.push_back(absl::StrFormat(
        "%s was off the processor for %.0f%% of its time: it sleeps or waits, or other work had "
        "the core",
        contender.label, 100 * of_engine.share()));
  }
  if (of_backends.share() <= kTolerableWaiting) return;
  warnings.push_back(absl::StrFormat(
      "the machine is noisy: other work had the core for %.0f%% of the measured time; stop it, or "
      "choose an idle core with --core",
      100 * of_backends.share()));
}

void WarnOfUnconfirmed(const Run& run, std::vector<std::string>& warnings) {
  std::vector<std::string> names;
  for (const ProgramResults& program : run.programs) {
    if (program.is_unconfirmed()) names.push_back(program.label);
  }
  if (names.empty()) return;
  warnings.push_back("nothing independent confirmed the output of " + Abridged(names) +
                     "; put the expected output in NAME.out");
}

}  // namespace

std::vector<std::string> Provenance(const Run& run) {
  std::set<std::string> ways;
  std::set<std::string> sizes;
  std::set<std::string> dialects;
  for (const Contender& contender : run.contenders) ways.emplace(Name(contender.measured));
  for (const ProgramResults& program : run.programs) {
    if (!program.size.empty()) sizes.insert(program.size);
    dialects.insert(absl::StrCat(program.cell_bits, "-bit cells with eof=", Name(program.eof)));
  }
  const RunIdentity& identity = run.identity;
  std::vector<std::string> lines;
  for (const auto& [name, value] : {std::pair{"run: ", identity.id},
                                    {"command: ", identity.invocation},
                                    {"machine: ", identity.machine},
                                    {"huge pages: ", identity.huge_pages},
                                    {"compiler: ", identity.compiler},
                                    {"build: ", identity.build},
                                    {"measured: ", absl::StrJoin(ways, " and ")},
                                    {"size: ", absl::StrJoin(sizes, " and ")},
                                    {"programs need: ", absl::StrJoin(dialects, "; ")}}) {
    if (!value.empty()) lines.push_back(name + value);
  }
  for (const Contender& contender : run.contenders) {
    if (!contender.command.empty())
      lines.push_back(contender.label + " runs: " + contender.command);
    if (!contender.dialect.empty()) lines.push_back(contender.label + " has: " + contender.dialect);
  }
  return lines;
}

std::vector<std::string> Warnings(const Run& run) {
  std::vector<std::string> warnings =
      absl::StrSplit(run.identity.warnings, kWarningSeparator, absl::SkipEmpty());
  WarnOfWaiting(run, warnings);
  WarnOfUnconfirmed(run, warnings);
  return warnings;
}

std::vector<std::string> ProvenanceAndWarnings(const Run& run) {
  std::vector<std::string> lines = Provenance(run);
  for (const std::string& warning : Warnings(run)) lines.push_back("warning: " + warning);
  return lines;
}

}  // namespace bfbench
