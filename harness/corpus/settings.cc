#include "harness/corpus/settings.h"

#include "harness/corpus/names.h"
#include "harness/system/files.h"
#include "harness/system/status_macros.h"
#include "harness/system/toml_file.h"

namespace bfbench {
namespace {

// Indexed by Expected.
constexpr std::array<std::string_view, 3> kOutcomeNames = {"ok", "syntax-error", "tape-limit"};

constexpr std::array<std::string_view, 4> kKeys = {"cell_bits", "eof", "outcome", "patience"};

absl::Status Apply(std::string_view key, const toml::node& value, Settings& settings) {
  const std::string text = AsWord(value);
  if (key == "cell_bits") {
    BFBENCH_ASSIGN_OR_RETURN(settings.dialect.cell_bits, ParseCellBits(text));
  } else if (key == "eof") {
    BFBENCH_ASSIGN_OR_RETURN(settings.dialect.eof, ParseEofRule(text));
  } else if (key == "outcome") {
    BFBENCH_ASSIGN_OR_RETURN(settings.outcome, ChooseAs<Expected>(kOutcomeNames, text));
  } else if (key == "patience") {
    settings.patience = value.value_or(0);
    if (settings.patience < 1) return absl::InvalidArgumentError("expected a number of at least 1");
  } else {
    return UnknownSetting(kKeys, key);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Settings> LoadSettings(const std::string& path, const Dialect& defaults) {
  Settings settings = {defaults};
  BFBENCH_ASSIGN_OR_RETURN(const std::optional<Bytes> text, ReadFileIfPresent(path, kMaxTomlBytes));
  if (!text) return settings;
  BFBENCH_ASSIGN_OR_RETURN(const toml::table table, ParseToml(path, text->view()));
  for (const auto& [key, value] : table) {
    BFBENCH_RETURN_IF_ERROR(AtKey(path, key, Apply(key.str(), value, settings)));
  }
  return settings;
}

std::string FormatSettings(const Settings& settings) {
  return absl::StrCat("cell_bits = ", settings.dialect.cell_bits, "\neof = \"",
                      Name(settings.dialect.eof), "\"\noutcome = \"",
                      std::string(kOutcomeNames[static_cast<int>(settings.outcome)]), "\"\n");
}

}  // namespace bfbench
