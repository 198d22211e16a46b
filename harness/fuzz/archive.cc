#include "harness/fuzz/archive.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "harness/corpus/corpus.h"
#include "harness/corpus/names.h"
#include "harness/fuzz/generate/mutation.h"
#include "harness/fuzz/shell_word.h"
#include "harness/system/status_macros.h"
#include "harness/system/text.h"

namespace bfbench::fuzz {
namespace {

std::string Abridged(const std::string& text) {
  constexpr size_t kMaxShown = 240;
  return text.size() <= kMaxShown ? text : text.substr(0, kMaxShown) + " (and more)";
}

std::string Numbers(const std::string& bytes) {
  if (bytes.empty()) return "none";
  return absl::StrJoin(bytes, " ", [](std::string* text, uint8_t byte) {
    absl::StrAppend(text, static_cast<int>(byte));
  });
}

bool IsTaken(const std::filesystem::path& folder, const std::string& name) {
  std::error_code unknown;  // Writing says what is wrong.
  return std::ranges::any_of(std::array{".b", ".in", ".out", ".toml"}, [&](const char* ending) {
    return std::filesystem::exists(folder / (name + ending), unknown);
  });
}

}  // namespace

Specimen ToSpecimen(const Case& program) {
  return {Balanced(SkipShebang(program.text.view())), std::string(program.input_bytes()),
          program.dialect()};
}

absl::StatusOr<std::vector<Specimen>> LoadOriginals(std::vector<std::string> paths) {
  if (paths.empty()) paths = {ConformanceFolder(), BenchFolder()};
  BFBENCH_ASSIGN_OR_RETURN(const std::vector<Case> programs, LoadCorpus(paths));
  std::vector<Specimen> originals(programs.size());
  std::ranges::transform(programs, originals.begin(), ToSpecimen);
  return originals;
}

absl::StatusOr<std::string> SaveFinding(const Finding& finding, const std::string& folder,
                                        const std::string& tag) {
  const auto& [source, input, dialect] = finding.specimen;
  std::string name = absl::StrCat(finding.culprit, "-", Name(finding.failure.symptom), "-", tag);
  std::ranges::replace_if(name, std::not_fn(absl::ascii_isalnum), '-');
  Case program = MakeCase(name, Bytes(source + "\n"));
  program.settings.dialect = dialect;
  program.input = Bytes(input);
  if (const Behaviour expected = Interpret(finding.specimen); expected.fate == Fate::kHalts) {
    program.expected_output = Bytes(expected.output);
  }
  for (int copy = 2; IsTaken(folder, program.name); ++copy)
    program.name = absl::StrCat(name, "-", copy);
  return SaveCase(program, folder);
}

std::string Report(const Finding& finding, const std::string& path) {
  const auto& [source, input, dialect] = finding.specimen;
  const auto shown = [&](const std::string& text) { return path.empty() ? text : Abridged(text); };
  return absl::StrFormat(
      "%s: %s\n"
      "  program  %s\n"
      "  input    %s\n"
      "  dialect  %d-bit cells, --eof=%s\n"
      "  replay   bfbench fuzz --replay=%s %s\n\n",
      Printable(finding.culprit), Printable(finding.failure.detail), shown(source),
      shown(Numbers(input)), dialect.cell_bits, Name(dialect.eof),
      path.empty() ? "FILE" : Printable(ShellWord(path)), Printable(Switches(finding.trial)));
}

}  // namespace bfbench::fuzz
