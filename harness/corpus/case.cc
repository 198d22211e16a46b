#include "harness/corpus/case.h"

#include <unistd.h>

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "frontend/ir.h"
#include "harness/corpus/commands.h"
#include "harness/system/hash.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

constexpr std::string_view kStandardInput = "-";

std::string Beside(std::filesystem::path program, const char* extension) {
  return program.replace_extension(extension);
}

// For what NAME.toml does not say. The flags describe a user's program, but not a bundled one.
Dialect UnstatedDialect(const std::string& path, const Overrides& overrides) {
  const Dialect usual;
  const Dialect asked = {overrides.cell_bits.value_or(usual.cell_bits),
                         overrides.eof.value_or(usual.eof)};
  if (asked == usual) return usual;
  return IsInFolder(path, ConformanceFolder()) || IsInFolder(path, BenchFolder()) ? usual : asked;
}

void Apply(const Overrides& overrides, Case& program) {
  Dialect& dialect = program.settings.dialect;
  dialect.cell_bits = overrides.cell_bits.value_or(dialect.cell_bits);
  dialect.eof = overrides.eof.value_or(dialect.eof);
  dialect.debug_hash = overrides.debug_hash;
  if (!overrides.bang_input) return;
  const std::string_view text = program.text.view();
  const size_t bang = text.find('!', text.size() - SkipShebang(text).size());
  if (bang == std::string_view::npos) return;
  program.input = program.text.Slice(bang + 1);
  program.text = program.text.Slice(0, bang);
}

absl::StatusOr<Case> LoadSource(const std::string& path, const Overrides& overrides,
                                Reading reading) {
  if (path == kStandardInput) {
    BFBENCH_ASSIGN_OR_RETURN(Bytes text, ReadAll(STDIN_FILENO, "standard input", kMaxSourceBytes));
    return MakeCase("<stdin>", std::move(text), overrides);
  }
  std::error_code unknown;  // Reading the file says what is wrong.
  Case program;
  program.path = std::filesystem::exists(path, unknown) ? path : FindBundled(path).value_or(path);
  program.name = std::filesystem::path(program.path).stem();
  BFBENCH_ASSIGN_OR_RETURN(program.text, ReadFile(program.path, kMaxSourceBytes, reading));
  BFBENCH_ASSIGN_OR_RETURN(
      program.settings,
      LoadSettings(Beside(program.path, "toml"), UnstatedDialect(program.path, overrides)));
  const Dialect recorded = program.dialect();
  Apply(overrides, program);
  if (recorded.cell_bits != program.dialect().cell_bits || recorded.eof != program.dialect().eof) {
    program.recorded_dialect = recorded;
  }
  return program;
}

}  // namespace

Case MakeCase(const std::string& name, Bytes text, const Overrides& overrides) {
  Case program;
  program.name = program.path = name;
  program.text = std::move(text);
  Apply(overrides, program);
  return program;
}

absl::StatusOr<Case> LoadProgram(const std::string& path, const Overrides& overrides) {
  // Input is read long after the source has been parsed, and the file may have changed by then.
  return LoadSource(path, overrides, overrides.bang_input ? Reading::kCopied : Reading::kMapped);
}

absl::StatusOr<Case> LoadCaseWith(Companions& companions, const std::string& path,
                                  const Overrides& overrides) {
  BFBENCH_ASSIGN_OR_RETURN(Case program, LoadSource(path, overrides, Reading::kCopied));
  if (path == kStandardInput) return program;
  if (!program.input) {
    BFBENCH_ASSIGN_OR_RETURN(program.input,
                             companions.Read(program.path, kInputEndings, kMaxDataBytes));
  }
  BFBENCH_ASSIGN_OR_RETURN(program.expected_output,
                           companions.Read(program.path, kOutputEndings, kMaxDataBytes));
  if (program.expected_output) program.expectation = "file";
  if (IsInFolder(program.path, BenchFolder())) program.size = Name(Size::kMedium);
  return program;
}

absl::StatusOr<Case> LoadCase(const std::string& path, const Overrides& overrides) {
  Companions companions;
  return LoadCaseWith(companions, path, overrides);
}

absl::Status Resize(Case& benchmark, Size size) {
  if (benchmark.size.empty()) return absl::OkStatus();
  const std::string stem =
      SizeFolder(size) / std::filesystem::path(benchmark.path).filename().replace_extension();
  BFBENCH_ASSIGN_OR_RETURN(benchmark.input, ReadFile(stem + ".in", kMaxDataBytes));
  BFBENCH_ASSIGN_OR_RETURN(benchmark.expected_output, ReadFile(stem + ".out", kMaxDataBytes));
  benchmark.size = Name(size);
  return absl::OkStatus();
}

std::string Fingerprint(const Case& program) {
  const uint64_t of_commands = StableHash(OnlyCommands(program.text.view()) + '!');
  // The letter keeps a spreadsheet from taking it for a number.
  return absl::StrCat("h",
                      absl::Hex(StableHash(program.input_bytes(), of_commands), absl::kZeroPad16));
}

absl::StatusOr<std::string> SaveCase(const Case& program, const std::string& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return absl::ErrnoToStatus(error.value(), "cannot create " + folder);
  const std::string path = std::filesystem::path(folder) / (program.name + ".b");
  BFBENCH_RETURN_IF_ERROR(WriteFile(path, program.text.view()));
  BFBENCH_RETURN_IF_ERROR(WriteFile(Beside(path, "in"), program.input_bytes()));
  BFBENCH_RETURN_IF_ERROR(WriteFile(Beside(path, "toml"), FormatSettings(program.settings)));
  if (program.expected_output) {
    BFBENCH_RETURN_IF_ERROR(WriteFile(Beside(path, "out"), program.expected_output->view()));
  }
  return path;
}

}  // namespace bfbench
