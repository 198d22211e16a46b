#include "harness/profile/heat_map.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "harness/profile/summary.h"

namespace bfbench {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

std::string Page(const Source& source) {
  MemoryStreams streams("");
  const Profile profile = RunProfiled(source, {}, streams).value();
  const std::vector<ProfiledLoop> hottest = HottestLoops(profile, 5);
  return HeatMapPage(source, profile, hottest,
                     Summarise(source, {}, profile, hottest, *LoopRemarks::Of(source, {})));
}

// What a browser shows of the listing.
std::string Listing(const std::string& page) {
  const std::string html =
      absl::StrReplaceAll(page.substr(page.find("<pre>")), {{"<pre>\n", ""}, {"</pre>\n", ""}});
  std::string text;
  for (const absl::string_view piece : absl::StrSplit(html, '<')) {
    absl::StrAppend(&text, piece.substr(piece.find('>') + 1));
  }
  return absl::StrReplaceAll(text,
                             {{"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}});
}

TEST(HeatMap, ShadesByTimesRunAndLinksToHotLoops) {
  const std::string page = Page({"t.b", "++++\n[-][.]"});
  EXPECT_THAT(page, HasSubstr("<td><a href=\"#at6\">2:1</a></td>"));
  EXPECT_THAT(page, HasSubstr("<span class=s3 title=\"2:2, run 4 times\" id=at6>-]</span>"));
  EXPECT_THAT(page, HasSubstr("<span class=s0 id=at9>.]</span>"));
  EXPECT_THAT(page, HasSubstr("a store of zero"));
}

TEST(HeatMap, NumbersEachLineOnce) {
  const std::string page = Page({"t.b", "+\n\n" + std::string(100'000, '+') + "\r\n-"});
  EXPECT_THAT(page, ContainsRegex("<i data-line=2></i><span [^>]*>\n</span><i data-line=3>"));
  EXPECT_THAT(page, ContainsRegex("<i data-line=4></i><span [^>]*>-</span>"));
  EXPECT_THAT(page, Not(HasSubstr("data-line=5")));
}

TEST(HeatMap, ShowsAllOfTheSourceAsText) {
  std::string text = "\n</pre><script>&amp;\"";
  for (int line = 0; line < 20'000; ++line) text += line < 10'000 ? "++[-]\n\n" : "++[-]";
  const std::string page = Page({"<script>.b", text});
  EXPECT_TRUE(Listing(page) == text);
  EXPECT_EQ(page.find("<script"), page.npos);
}

}  // namespace
}  // namespace bfbench
