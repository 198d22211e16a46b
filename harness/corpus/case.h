// A program on disk: NAME.b, with its input, expected output and NAME.toml beside it.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "frontend/source.h"
#include "harness/corpus/bundled.h"
#include "harness/corpus/companions.h"
#include "harness/corpus/settings.h"
#include "harness/system/files.h"

namespace bfbench {

inline constexpr size_t kMaxDataBytes = size_t{1} << 30;  // Of an input or an output.

// What the command line says about a program's language. It beats NAME.toml.
struct Overrides {
  std::optional<int> cell_bits;
  std::optional<EofRule> eof;
  bool bang_input = false;
  bool debug_hash = false;
};

struct Case {
  std::string name;  // For tables: NAME.
  std::string path;  // For diagnostics.
  Bytes text;
  Settings settings;
  std::optional<Bytes> input;
  std::optional<Bytes> expected_output;
  std::string expectation = "none";  // Where that came from: "file" or "reference".
  std::string size;                  // Of a bundled benchmark's input.

  // The dialect that the expected output belongs to, if flags have replaced it with another.
  std::optional<Dialect> recorded_dialect;
  std::optional<std::string> misfit;  // Why the program then cannot be judged.

  Source source() const { return {path, text.view()}; }
  const Dialect& dialect() const { return settings.dialect; }
  std::string_view input_bytes() const { return input ? input->view() : ""; }
};

// A program that has no file. It has an input only from Overrides::bang_input.
Case MakeCase(const std::string& name, Bytes text, const Overrides& overrides = {});

// Reads the source and NAME.toml alone. A `path` of "-" is standard input, and one that does not
// exist may be the name of a bundled program.
absl::StatusOr<Case> LoadProgram(const std::string& path, const Overrides& overrides = {});

// Reads the input and the expected output too.
absl::StatusOr<Case> LoadCaseWith(Companions& companions, const std::string& path,
                                  const Overrides& overrides);
absl::StatusOr<Case> LoadCase(const std::string& path, const Overrides& overrides = {});

// Gives a bundled benchmark the input and the output of that size. Other programs have no size.
absl::Status Resize(Case& benchmark, Size size);

// Of the commands and the input, and the same in every release. Sixteen digits after a letter.
std::string Fingerprint(const Case& program);

// Writes the files into `folder`, which it creates, and returns the path of NAME.b.
absl::StatusOr<std::string> SaveCase(const Case& program, const std::string& folder);

}  // namespace bfbench
