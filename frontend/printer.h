#pragma once

#include <string>

#include "frontend/ir.h"
#include "frontend/source.h"

namespace bfbench {

// One op, such as "[2] += 3*[0]", where [n] is the cell n places right of the pointer.
std::string Describe(const Program& program, const Op& op);

// One op a line, indented by nesting, each after its line and column in the source.
std::string Print(const Program& program, const LineIndex& lines);

}  // namespace bfbench
