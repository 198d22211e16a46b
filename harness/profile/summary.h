// A profile as tables.
#pragma once

#include <string>
#include <vector>

#include "harness/profile/profile.h"
#include "harness/profile/remarks.h"
#include "harness/results/document.h"

namespace bfbench {

// At most `count` of the loops that were reached, by their own work.
std::vector<ProfiledLoop> HottestLoops(const Profile& profile, size_t count);

Document Summarise(const Source& source, const Dialect& dialect, const Profile& profile,
                   const std::vector<ProfiledLoop>& hottest, const LoopRemarks& remarks);

// As in "12.5%".
std::string FormatShare(double work, const Profile& profile);

// The loop's first commands.
std::string Excerpt(const Source& source, const ProfiledLoop& loop);

// The id of the loop's body in the source on a page.
std::string AnchorOf(const ProfiledLoop& loop);

}  // namespace bfbench
