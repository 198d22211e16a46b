#include "harness/engines/engine_spec.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "absl/strings/ascii.h"
#include "backends/registry.h"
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
  if (!spec.Uses("{file}")) {
    return absl::InvalidArgumentError("the command of " + spec.name +
                                      " needs {file} where the program goes");
  }
  return absl::OkStatus();
}

absl::Status Apply(std::string_view key, const toml::node& value, EngineSpec& spec) {
  const std::map<std::string_view, CommandTemplate*> commands = {
      {"run", &spec.run}, {"build", &spec.build}, {"setup", &spec.setup}};
  if (!commands.contains(key)) {
    return absl::InvalidArgumentError("unknown setting; expected run, build or setup");
  }
  if (!value.is_string()) return absl::InvalidArgumentError("expected a command in quotes");
  BFBENCH_ASSIGN_OR_RETURN(*commands.at(key), CommandTemplate::Parse(value.as_string()->get()));
  return absl::OkStatus();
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
