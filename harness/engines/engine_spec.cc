#include "harness/engines/engine_spec.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "backends/registry.h"
#include "harness/corpus/names.h"
#include "harness/system/files.h"
#include "harness/system/status_macros.h"
#include "harness/system/toml_file.h"

namespace bfbench {
namespace {

absl::Status Validate(const EngineSpec& spec) {
  if (spec.name.empty() || std::ranges::any_of(spec.name, absl::ascii_iscntrl)) {
    return absl::InvalidArgumentError("an engine needs a name, with no control codes in it");
  }
  if (FindBackend(spec.name) != nullptr) {
    return absl::InvalidArgumentError(spec.name + " is a backend; give the engine another name");
  }
  if (spec.run.empty()) return absl::InvalidArgumentError(spec.name + " has no run command");
  const std::string needs = "the command of " + spec.name + " needs ";
  if (spec.delivery == Delivery::kArgument && !spec.Uses("{source}")) {
    return absl::InvalidArgumentError(needs + "{source} where the program's text goes");
  }
  if (spec.delivery == Delivery::kFile && !spec.Uses("{file}") && !spec.Uses("{source}")) {
    return absl::InvalidArgumentError(
        needs + "{file} where the program goes, {source} where its text goes, or the line " +
        "program = \"stdin\" in an engines file");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> ReadText(const toml::node& value) {
  if (!value.is_string()) return absl::InvalidArgumentError("expected text in quotes");
  return value.as_string()->get();
}

absl::StatusOr<CommandTemplate> ReadCommand(const toml::node& value) {
  if (!value.is_string()) return absl::InvalidArgumentError("expected a command in quotes");
  return CommandTemplate::Parse(value.as_string()->get());
}

absl::StatusOr<std::string> ReadExtension(const toml::node& value) {
  BFBENCH_ASSIGN_OR_RETURN(std::string ending, ReadText(value));
  if (ending.starts_with('.') && ending.find('/') == std::string::npos) return ending;
  return absl::InvalidArgumentError("expected the ending of a file's name, such as \".bf\"");
}

absl::StatusOr<std::optional<int>> ReadExitStatus(const toml::node& value) {
  if (value.value<std::string>() == "any") return std::nullopt;
  if (const std::optional<uint8_t> status = value.value<uint8_t>(); status && value.is_integer()) {
    return *status;
  }
  return absl::InvalidArgumentError("expected a number from 0 to 255, or \"any\"");
}

absl::StatusOr<std::map<std::string, std::string>> ReadEnvironment(const toml::node& value) {
  const absl::Status misshapen =
      absl::InvalidArgumentError("expected a table such as { NAME = \"value\" }");
  if (!value.is_table()) return misshapen;
  std::map<std::string, std::string> environment;
  for (const auto& [name, setting] : *value.as_table()) {
    if (name.empty() || name.str().find('=') != std::string_view::npos ||
        !(setting.is_string() || setting.is_integer())) {
      return misshapen;
    }
    environment[std::string(name.str())] = AsWord(setting);
  }
  return environment;
}

absl::StatusOr<bool> ReadSwitch(const toml::node& value) {
  if (!value.is_boolean()) return absl::InvalidArgumentError("expected true or false");
  return value.as_boolean()->get();
}

absl::StatusOr<int64_t> ReadTapeCells(const toml::node& value) {
  constexpr int64_t kCellsOfProbes = 32;
  if (value.is_integer() && value.as_integer()->get() >= kCellsOfProbes) {
    return value.as_integer()->get();
  }
  return absl::InvalidArgumentError(absl::StrCat("expected a number of at least ", kCellsOfProbes));
}

absl::Status Apply(std::string_view key, const toml::node& value, EngineSpec& spec) {
  std::vector<std::string_view> keys;
  absl::Status status;
  const auto offer = [&](std::string_view name, auto& target, auto read) {
    keys.push_back(name);
    if (name != key) return;
    status = read.status();
    if (read.ok()) target = *std::move(read);
  };
  offer("run", spec.run, ReadCommand(value));
  offer("build", spec.build, ReadCommand(value));
  offer("setup", spec.setup, ReadCommand(value));

  offer("extension", spec.extension, ReadExtension(value));
  offer("program", spec.delivery, ChooseAs<Delivery>(kDeliveryNames, AsWord(value)));
  offer("separator", spec.separator, ReadText(value));
  offer("output_after", spec.output_after, ReadText(value));
  offer("output_before", spec.output_before, ReadText(value));
  offer("exit_status", spec.exit_status, ReadExitStatus(value));
  offer("cwd", spec.surroundings.folder, ReadText(value));
  offer("env", spec.surroundings.environment, ReadEnvironment(value));
  offer("pin", spec.surroundings.pinned, ReadSwitch(value));

  offer("cell_bits", spec.declared.cell_bits, ParseCellBits(AsWord(value)));
  offer("overflow", spec.declared.overflow, ChooseAs<Overflow>(kOverflowNames, AsWord(value)));
  offer("eof", spec.declared.eof, ChooseAs<EngineEof>(kEngineEofNames, AsWord(value)));
  offer("tape_cells", spec.declared.tape_cells, ReadTapeCells(value));
  offer("io", spec.declared.io, ChooseAs<Io>(kIoNames, AsWord(value)));
  return std::ranges::count(keys, key) != 0 ? status : UnknownSetting(keys, key);
}

absl::StatusOr<EngineSpec> ReadEngine(const std::string& path, const toml::key& name,
                                      const toml::node& settings) {
  if (!settings.is_table()) {
    return TomlError(path, name.source(), "expected [NAME], followed by run = \"COMMAND {file}\"");
  }
  std::error_code unknown;  // The folder is then empty, and a command that uses it fails by name.
  EngineSpec spec{.name = std::string(name.str()),
                  .here = std::filesystem::absolute(path, unknown).parent_path()};
  for (const auto& [key, value] : *settings.as_table()) {
    BFBENCH_RETURN_IF_ERROR(AtKey(path, key, Apply(key.str(), value, spec)));
  }
  if (const absl::Status status = Validate(spec); !status.ok()) {
    return TomlError(path, name.source(), std::string(status.message()));
  }
  return spec;
}

}  // namespace

std::string EngineSpec::Commands() const {
  std::vector<std::string> texts = {setup.text(), build.text(), run.text()};
  std::erase(texts, "");
  return absl::StrJoin(texts, " && ");
}

absl::StatusOr<EngineSpec> ParseEngineSpec(std::string_view text) {
  const size_t equals = text.find('=', 1);
  if (equals == std::string_view::npos) {
    return absl::InvalidArgumentError("expected 'NAME=COMMAND {file}'");
  }
  EngineSpec spec{std::string(text.substr(0, equals))};
  BFBENCH_ASSIGN_OR_RETURN(spec.run, CommandTemplate::Parse(text.substr(equals + 1)));
  BFBENCH_RETURN_IF_ERROR(Validate(spec));
  return spec;
}

absl::StatusOr<std::vector<EngineSpec>> LoadEngineSpecs(const std::string& path) {
  BFBENCH_ASSIGN_OR_RETURN(const Bytes text, ReadFile(path, kMaxTomlBytes));
  BFBENCH_ASSIGN_OR_RETURN(const toml::table table, ParseToml(path, text.view()));
  if (table.empty()) return absl::InvalidArgumentError(path + " describes no engine");
  std::map<uint32_t, EngineSpec> by_line;
  for (const auto& [name, settings] : table) {
    BFBENCH_ASSIGN_OR_RETURN(by_line[name.source().begin.line], ReadEngine(path, name, settings));
  }
  std::vector<EngineSpec> specs;
  specs.reserve(by_line.size());
  for (auto& [line, spec] : by_line) specs.push_back(std::move(spec));
  return specs;
}

}  // namespace bfbench
