// Finds and loads the programs that a command is to work on.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "harness/corpus/case.h"

namespace bfbench {

// Each path is a program, a bundled program's name, or a folder that is searched at any depth for
// *.b and *.bf. A file named twice is loaded once, and programs that share a name get their folders
// put before it. Warns of files that look like inputs or expected outputs and were not used.
absl::StatusOr<std::vector<Case>> LoadCorpus(std::span<const std::string> paths,
                                             const Overrides& overrides = {});

}  // namespace bfbench
