// Specimens from and to programs on disk.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "harness/corpus/case.h"
#include "harness/fuzz/investigator.h"

namespace bfbench::fuzz {

// Keeps only the commands.
Specimen ToSpecimen(const Case& program);

// The programs to mutate. With no paths, all that are bundled.
absl::StatusOr<std::vector<Specimen>> LoadOriginals(std::vector<std::string> paths);

// Writes NAME.b, .in, .out and .toml, where NAME is the culprit, the symptom and `tag`, and a
// number if that is taken. An endless program has no .out. Returns the path of NAME.b.
absl::StatusOr<std::string> SaveFinding(const Finding& finding, const std::string& folder,
                                        const std::string& tag);

// Ends with the command that replays it. With no `path`, it holds the whole program and input.
std::string Report(const Finding& finding, const std::string& path);

}  // namespace bfbench::fuzz
