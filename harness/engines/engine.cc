#include "harness/engines/engine.h"

#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "backends/system/room.h"
#include "harness/system/files.h"
#include "harness/system/process.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

constexpr double kSetupSeconds = 600;
// Linux takes no argument of 128 KiB. This leaves room for the rest of the word.
constexpr size_t kMaxArgumentBytes = 127 << 10;
constexpr size_t kMaxBannerBytes = 64 << 10;

Usage InSequence(const Usage& first, const Usage& second) {
  Usage both = {first.wall_ns + second.wall_ns, first.cpu_ns + second.cpu_ns,
                std::max(first.peak_memory_bytes, second.peak_memory_bytes)};
  for (size_t index = 0; index < both.counts.size(); ++index) {
    if (first.counts[index] && second.counts[index]) {
      both.counts[index] = *first.counts[index] + *second.counts[index];
    }
  }
  return both;
}

// A shell that ran the engine reports its death as 128 plus the signal.
bool StandsForSignal(int exit_status) {
  constexpr std::array kFatal = {SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGSEGV};
  return std::ranges::count(kFatal, exit_status - 128) != 0;
}

// As Python, the JVM, Node, Rust, Go, .NET and Haskell announce one.
bool ShowsUncaughtException(std::string_view errors) {
  constexpr std::array kSigns = {"Traceback (most recent call last)",
                                 "Exception in thread",
                                 "\n    at ",
                                 "panicked at",
                                 "\ngoroutine ",
                                 "Unhandled exception",
                                 "hGetChar: end of file"};
  return std::ranges::any_of(
      kSigns, [&](const char* sign) { return errors.find(sign) != std::string_view::npos; });
}

void CutBannerAndFooter(const EngineSpec& spec, Attempt& attempt) {
  std::string& output = attempt.output;
  const auto lacks = [&](const char* key) {
    if (!attempt.halted()) return;
    attempt.end = Attempt::End::kRejected;
    attempt.message = absl::StrCat("the output lacks the text of ", key);
  };
  const size_t start = output.find(spec.output_after);
  if (start == std::string::npos) return lacks("output_after");
  output.erase(0, start + spec.output_after.size());
  const size_t end = output.rfind(spec.output_before);
  if (end == std::string::npos) return lacks("output_before");
  output.resize(end);
}

}  // namespace

absl::StatusOr<Engine> Engine::Create(EngineSpec spec) {
  BFBENCH_ASSIGN_OR_RETURN(ScratchFolder work, ScratchFolder::Create());
  Engine engine(std::move(spec), std::make_shared<ScratchFolder>(std::move(work)));
  if (engine.spec_.setup.empty()) return engine;
  BFBENCH_ASSIGN_OR_RETURN(const EngineAttempt setup,
                           engine.Step(engine.spec_.setup, engine.Folders(), {}, {kSetupSeconds}));
  if (setup.halted()) return engine;
  return absl::FailedPreconditionError(
      absl::StrCat("engine ", engine.name(), ": the set-up ", setup.message));
}

absl::StatusOr<EngineAttempt> Engine::Run(const Job& job, const Bounds& bounds) const {
  if (spec_.Uses("{source}") && job.source.size() > kMaxArgumentBytes) {
    return EngineAttempt{{Attempt::End::kUnsupported, "is too long to be an argument"}};
  }
  BFBENCH_ASSIGN_OR_RETURN(const ScratchFolder folder, ScratchFolder::Create());
  const std::filesystem::path stem = std::filesystem::absolute(folder.path()) / "program";
  const std::string file = stem.string() + spec_.extension;
  BFBENCH_RETURN_IF_ERROR(WriteFile(file, job.source));
  Placeholders values = Folders();
  values.insert(values.end(), {{"{file}", file},
                               {"{source}", std::string(job.source)},
                               {"{out}", stem},
                               {"{cell_bits}", absl::StrCat(job.cell_bits)}});

  const bool on_stdin = spec_.delivery == Delivery::kStdin;
  std::optional<Usage> building;
  std::string input(job.input);
  if (!spec_.build.empty()) {
    BFBENCH_ASSIGN_OR_RETURN(
        EngineAttempt build,
        Step(spec_.build, values, {.source = {}, .input = on_stdin ? job.source : ""},
             {bounds.timeout_seconds}));
    if (!build.halted()) {
      build.message.insert(0, "the build ");
      build.output.clear();
      build.in_build = true;
      return build;
    }
    building = build.usage;
  } else if (on_stdin) {
    input.insert(0, std::string(job.source) + spec_.separator);
  }

  Bounds roomy = bounds;
  if (!spec_.output_after.empty() || !spec_.output_before.empty()) {
    roomy.max_output += kMaxBannerBytes + job.source.size();  // A banner may echo the program.
  }
  BFBENCH_ASSIGN_OR_RETURN(
      EngineAttempt run,
      Step(spec_.run, values, {.source = {}, .input = input, .dirty_heap = job.dirty_heap}, roomy,
           spec_.exit_status));
  CutBannerAndFooter(spec_, run);
  if (building) {
    run.prepare_ns = building->wall_ns;
    run.usage = InSequence(*building, run.usage);
  }
  return run;
}

Placeholders Engine::Folders() const {
  return {{"{here}", spec_.here}, {"{work}", std::filesystem::absolute(work_->path())}};
}

Surroundings Engine::Surround(bool dirty_heap) const {
  Surroundings surroundings = spec_.surroundings;
  if (!surroundings.folder.empty()) {
    surroundings.folder =
        std::filesystem::path(spec_.here) / absl::StrReplaceAll(surroundings.folder, Folders());
  }
  for (auto& [name, value] : surroundings.environment) absl::StrReplaceAll(Folders(), &value);
  if (dirty_heap) surroundings.environment["MALLOC_PERTURB_"] = "165";
  return surroundings;
}

absl::StatusOr<EngineAttempt> Engine::Step(const CommandTemplate& command,
                                           const Placeholders& values, const Job& job,
                                           const Bounds& bounds,
                                           std::optional<int> good_status) const {
  absl::StatusOr<ProcessResult> process =
      RunProcess(command.Fill(values), job.input, bounds.timeout_seconds, bounds.max_output,
                 Surround(job.dirty_heap));
  if (!process.ok()) {
    return absl::Status(process.status().code(),
                        absl::StrCat("engine ", name(), ": ", process.status().message()));
  }
  if (process->wait_status != 0) BFBENCH_RETURN_IF_ERROR(CheckRoom(work_->path()));
  if (process->end != ProcessEnd::kExited || !WIFEXITED(process->wait_status)) {
    return EngineAttempt{ToAttempt(*std::move(process), bounds)};
  }
  const int status = WEXITSTATUS(process->wait_status);
  const bool is_good = status == good_status.value_or(status);
  // Where any status will do, only a complaint tells an error apart.
  const bool is_error = good_status ? !is_good : !process->errors.empty();
  const bool refused = is_error && status != 0 && !StandsForSignal(status);
  const bool threw = refused && ShowsUncaughtException(process->errors);
  if (is_good) process->wait_status = 0;
  EngineAttempt attempt{ToAttempt(*std::move(process), bounds), status, refused, threw};
  if (!is_good && status == 0) {
    attempt.end = Attempt::End::kCrashed;
    attempt.message = absl::StrCat("exited with status 0, but exit_status is ", *good_status);
  }
  return attempt;
}

}  // namespace bfbench
