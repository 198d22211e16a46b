#pragma once

#include <string>
#include <vector>

#include "harness/profile/profile.h"
#include "harness/results/document.h"

namespace bfbench {

// A self-contained page: the summary, then the source shaded by how often each part ran, with links
// to the hottest loops.
std::string HeatMapPage(const Source& source, const Profile& profile,
                        const std::vector<ProfiledLoop>& hottest, const Document& summary);

}  // namespace bfbench
