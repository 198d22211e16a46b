// `bfbench list`: the backends, the passes and the bundled programs.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "backends/registry.h"
#include "harness/cli/command.h"
#include "harness/corpus/corpus.h"
#include "harness/corpus/names.h"
#include "harness/system/console.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

std::string Row(std::string_view name, int level, std::string_view what) {
  return absl::StrFormat("  %-18s%d  %s\n", std::string(name), level, std::string(what));
}

std::string Remark(const Backend& backend) {
  if (const absl::Status status = backend.availability(); !status.ok()) {
    return absl::StrCat(" (unavailable: ", status.message(), ")");
  }
  if (&backend == &FastestBackend()) return " (the default of run)";
  return IsInAll(backend) ? "" : " (not part of all)";
}

absl::StatusOr<std::string> ListBackends() {
  std::string list = "Backends, with their default levels:\n";
  for (const Backend* backend : Backends()) {
    list += Row(backend->name, backend->default_level,
                std::string(backend->technique) + Remark(*backend));
  }
  return list;
}

absl::StatusOr<std::string> ListPasses() {
  std::string list = "Passes, with the lowest level that runs each:\n";
  for (const PassInfo& info : kPasses) list += Row(info.name, info.level, info.summary);
  return list;
}

absl::StatusOr<std::string> ListPrograms() {
  BFBENCH_ASSIGN_OR_RETURN(const std::vector<Case> bench, LoadCorpus(std::array{BenchFolder()}));
  BFBENCH_ASSIGN_OR_RETURN(const std::vector<Case> conformance,
                           LoadCorpus(std::array{ConformanceFolder()}));
  std::string list = "Programs, in " + BenchFolder() + ":\n";
  for (const Case& program : bench) {
    const std::string_view text = SkipShebang(program.text.view());
    absl::StrAppendFormat(&list, "  %-18s%s\n", program.name,
                          Printable(text.substr(0, text.find('\n'))));
  }
  return absl::StrCat(list, "The gate runs the ", conformance.size(), " in ", ConformanceFolder(),
                      "\n");
}

constexpr std::array<std::string_view, 3> kTopics = {"backends", "passes", "programs"};
constexpr std::array kListers = {ListBackends, ListPasses, ListPrograms};

class ListCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Add(Operands{"TOPIC", "backends, passes or programs (default: all three)", 0,
                       Operands::kAny, &topics_});
  }

  absl::StatusOr<ExitStatus> Run() override {
    if (topics_.empty()) topics_.assign(kTopics.begin(), kTopics.end());
    std::string text;
    for (const std::string& topic : topics_) {
      BFBENCH_ASSIGN_OR_RETURN(const size_t index, Choose(kTopics, topic));
      BFBENCH_ASSIGN_OR_RETURN(const std::string list, kListers[index]());
      text += (text.empty() ? "" : "\n") + list;
    }
    BFBENCH_RETURN_IF_ERROR(PrintResult(text));
    return ExitStatus::kFine;
  }

 private:
  std::vector<std::string> topics_;
};

}  // namespace

constexpr CommandInfo kListCommand = {
    .name = "list",
    .summary = "List the backends, the passes and the bundled programs",
    .examples = "bfbench list\nbfbench list passes",
    .make = MakeCommand<ListCommand>,
};

}  // namespace bfbench
