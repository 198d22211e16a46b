#include "harness/profile/heat_map.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "harness/corpus/commands.h"
#include "harness/profile/summary.h"
#include "harness/results/html.h"

namespace bfbench {
namespace {

// Each is darker than the last, so the order shows without colour. The first is for code never run.
constexpr std::array kShades = {"color:#767676",
                                "background:#fffbe0",
                                "background:#ffeeb0",
                                "background:#ffd77d",
                                "background:#ffb454",
                                "background:#f7853c",
                                "background:#c93c1c;color:white",
                                "background:#7d0c18;color:white"};

// A browser lays out only the blocks in view, which is what lets it open megabytes of source.
constexpr size_t kBlockBytes = 8192;

std::string Style() {
  std::string style =
      "pre { margin: 0; white-space: pre-wrap; line-break: anywhere; content-visibility: auto;\n"
      "      contain-intrinsic-size: auto 1000px; padding-left: 8ch }\n"
      "pre i::before { content: attr(data-line); position: absolute; left: 0; width: 7ch;\n"
      "                text-align: right; font-style: normal; color: #767676 }\n"
      "td:last-child { white-space: normal; min-width: 16em }\n"
      ".key span { display: inline-block; padding: .1em .5em }\n"
      ":target { outline: 3px solid #0072b2; scroll-margin: 30vh }\n";
  for (size_t shade = 0; shade < kShades.size(); ++shade) {
    absl::StrAppend(&style, ".s", shade, " { ", kShades[shade], " }\n");
  }
  return style;
}

// The least count of each shade: 0, then the powers of a number that reach the largest.
class HeatScale {
 public:
  explicit HeatScale(const Profile& profile) {
    const auto most =
        static_cast<double>(std::ranges::max(profile.stretches, {}, &Stretch::times_run).times_run);
    const double base = std::max(2.0, std::pow(most, 1.0 / (kShades.size() - 1)));
    for (size_t shade = 1; shade < kShades.size(); ++shade) {
      least_[shade] = std::round(std::pow(base, shade - 1));
    }
  }

  ptrdiff_t ShadeOf(uint64_t times) const {
    return std::ranges::upper_bound(least_, static_cast<double>(times)) - least_.begin() - 1;
  }

  std::string Key() const {
    std::string key = "<p class=key>Times run, at least: <span class=s0>never</span>";
    for (size_t shade = 1; shade < kShades.size(); ++shade) {
      absl::StrAppend(&key, "<span class=s", shade, ">", FormatCount(least_[shade]), "</span>");
    }
    return key + "</p>\n";
  }

 private:
  std::array<double, kShades.size()> least_ = {};
};

// Writes shaded text in blocks, which end at the end of a line unless that is long in coming. Line
// numbers come from the style sheet, so that copying the text leaves them out.
class Listing {
 public:
  explicit Listing(std::string& html) : html_(html) { html_ += "<pre>\n"; }

  // Only the first piece of the text gets `id`, which may be empty.
  void Append(std::string_view text, const std::string& attributes, std::string id) {
    while (!text.empty()) {
      if (std::exchange(starts_line_, false))
        absl::StrAppend(&html_, "<i data-line=", ++line_, "></i>");
      const std::string_view piece = FirstPiece(text);
      absl::StrAppend(&html_, "<span ", attributes, id.empty() ? "" : " id=", id, ">",
                      EscapeHtml(piece), "</span>");
      id.clear();
      text.remove_prefix(piece.size());
      filled_ += piece.size();
      starts_line_ = piece.back() == '\n';
      if (starts_line_ ? filled_ >= kBlockBytes
                       : filled_ > kLongestBlock && IsCommand(piece.back())) {
        html_ += "</pre><pre>\n";  // A browser drops this newline, and would drop the source's.
        filled_ = 0;
      }
    }
  }

 private:
  static constexpr size_t kLongestBlock = 4 * kBlockBytes;

  // Up to the end of the line or of the block. Cutting after a command never splits a character.
  std::string_view FirstPiece(std::string_view text) const {
    size_t size = 1;
    while (size < text.size() && text[size - 1] != '\n' &&
           !(filled_ + size > kLongestBlock && IsCommand(text[size - 1]))) {
      ++size;
    }
    return text.substr(0, size);
  }

  std::string& html_;
  size_t filled_ = 0;
  size_t line_ = 0;
  bool starts_line_ = true;
};

}  // namespace

std::string HeatMapPage(const Source& source, const Profile& profile,
                        const std::vector<ProfiledLoop>& hottest, const Document& summary) {
  std::string html = StartPage("Profile of " + std::string(source.name), Style());
  for (const Section& section : summary) html += SectionToHtml(section);

  const HeatScale scale(profile);
  const LineIndex lines(source.text);
  absl::StrAppend(&html, "<h2>Source</h2>\n", scale.Key());
  std::map<uint32_t, std::string> anchors;
  for (const ProfiledLoop& loop : hottest) anchors.emplace(loop.open + 1, AnchorOf(loop));

  Listing listing(html);
  uint32_t start = 0;
  const std::vector<Stretch>& stretches = profile.stretches;
  for (size_t index = 0; index < stretches.size(); ++index) {
    const auto [end, times] = stretches[index];
    const bool last = index + 1 == stretches.size();
    if (!last && stretches[index + 1].times_run == times && !anchors.contains(end)) continue;
    std::string attributes = absl::StrCat("class=s", scale.ShadeOf(times));
    if (times != 0) {
      absl::StrAppend(&attributes, " title=\"", lines.Label(start), ", run ",
                      Counted(times, "time"), "\"");
    }
    listing.Append(source.text.substr(start, end - start), attributes,
                   anchors.contains(start) ? anchors.at(start) : "");
    start = end;
  }
  return html + "</pre>\n";
}

}  // namespace bfbench
