// The edits by which a finding shrinks.
#pragma once

#include <functional>
#include <vector>

#include "harness/fuzz/specimen.h"

namespace bfbench::fuzz {

// Makes a variant only when called, since most are never looked at.
using Edit = std::function<Specimen()>;

// Lists the edits of one kind, boldest first. They refer to the specimen, which has to outlive
// them.
using Simplification = std::vector<Edit> (*)(const Specimen&);

std::vector<Simplification> Simplifications();

// A well-founded order: fewer commands, then less input, then a plainer dialect, then smaller
// bytes.
bool IsSimpler(const Specimen& specimen, const Specimen& other);

}  // namespace bfbench::fuzz
