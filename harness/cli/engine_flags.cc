#include "harness/cli/engine_flags.h"

#include <algorithm>

#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

absl::Status Add(EngineSpec spec, std::vector<EngineSpec>& engines) {
  if (std::ranges::count(engines, spec.name, &EngineSpec::name) != 0) {
    return absl::InvalidArgumentError("two engines are named " + spec.name);
  }
  engines.push_back(std::move(spec));
  return absl::OkStatus();
}

}  // namespace

void DeclareEngineFlags(Flags& flags, std::vector<EngineSpec>& engines) {
  flags.Add(Flag{"--engine", "'NAME=COMMAND {file}'",
                 "Add an outside implementation; may be repeated",
                 [&engines](std::string_view text) -> absl::Status {
                   BFBENCH_ASSIGN_OR_RETURN(EngineSpec spec, ParseEngineSpec(text));
                   return Add(std::move(spec), engines);
                 }});
  flags.Add(Flag{"--engines", "FILE", "Add the outside implementations that a TOML file describes",
                 [&engines](std::string_view path) -> absl::Status {
                   BFBENCH_ASSIGN_OR_RETURN(auto specs, LoadEngineSpecs(std::string(path)));
                   for (EngineSpec& spec : specs)
                     BFBENCH_RETURN_IF_ERROR(Add(std::move(spec), engines));
                   return absl::OkStatus();
                 }});
}

}  // namespace bfbench
