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

// Writes NAME.b, .in, .out and .toml, where NAME is the culprit, the symptom and `tag`. An endless
// program has no .out. Returns a report that ends with the command that replays it.
absl::StatusOr<std::string> SaveFinding(const Finding& finding, const std::string& folder,
                                        const std::string& tag);

}  // namespace bfbench::fuzz
