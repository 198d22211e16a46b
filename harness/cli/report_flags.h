// The flags of the commands that show results.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "harness/cli/flags.h"
#include "harness/results/document.h"

namespace bfbench {

// --baseline.
void DeclareBaselineFlag(Flags& flags, std::string& baseline);

// --format.
class FormatFlag {
 public:
  void Declare(Flags& flags);

  // Makes only the form that was asked for, and writes it to standard output.
  absl::Status Print(absl::FunctionRef<Document()> tables,
                     absl::FunctionRef<std::string()> json) const;

 private:
  size_t choice_ = 0;
};

}  // namespace bfbench
