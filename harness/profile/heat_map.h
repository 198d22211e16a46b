#pragma once

#include <string>
#include <vector>

#include "harness/profile/profile.h"
#include "harness/results/document.h"

namespace bfbench {

// A self-contained page: the summary, then the source with numbered lines, shaded by how often each
// part ran. Each of the hottest loops links to its place in the source.
std::string HeatMapPage(const Source& source, const Profile& profile,
                        const std::vector<ProfiledLoop>& hottest, const Document& summary);

}  // namespace bfbench
