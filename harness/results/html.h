// The pieces of a self-contained page, which has nothing to fetch.
#pragma once

#include <string>
#include <string_view>

#include "harness/results/document.h"

namespace bfbench {

// Safe between tags and in a quoted attribute.
std::string EscapeHtml(std::string_view text);

// All up to and including the main heading. A page needs no ending. `style` is more CSS.
std::string StartPage(std::string_view title, const std::string& style = "");

std::string SectionToHtml(const Section& section);

}  // namespace bfbench
