// Results as tables for people.
#pragma once

#include <span>
#include <string>

#include "harness/results/document.h"
#include "harness/results/run.h"

namespace bfbench {

// Of runs that have been ranked. `title` heads each, if it is not empty.
Document Tabulate(std::span<const Run> runs, Medium medium, const std::string& title = "");

}  // namespace bfbench
