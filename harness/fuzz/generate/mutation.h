#pragma once

#include <string>
#include <string_view>

#include "harness/fuzz/generate/dice.h"

namespace bfbench::fuzz {

// `text` without comments, and without the brackets that have no partner in it.
std::string Balanced(std::string_view text);

// A stretch of `source` that starts at a loop, with matching brackets.
std::string Excerpt(Dice& dice, std::string_view source);

// Makes one small change that keeps brackets matched.
void Mutate(Dice& dice, std::string& source);

}  // namespace bfbench::fuzz
