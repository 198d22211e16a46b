#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "harness/corpus/case.h"
#include "harness/corpus/commands.h"
#include "harness/system/scratch_folder.h"
#include "harness/system/status_macros.h"

namespace bfbench {

// A program as another process gets it: under a plain name, and with no comment that an
// implementation might take for an extension.
struct ProgramCopy {
  ScratchFolder folder;
  std::string file;
};

inline absl::StatusOr<ProgramCopy> CopyProgram(std::string_view text) {
  BFBENCH_ASSIGN_OR_RETURN(ScratchFolder folder, ScratchFolder::Create());
  std::string file = folder.path() / "program.b";
  BFBENCH_RETURN_IF_ERROR(WriteFile(file, OnlyCommands(text)));
  return ProgramCopy{std::move(folder), std::move(file)};
}

}  // namespace bfbench
