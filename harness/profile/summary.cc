#include "harness/profile/summary.h"

#include <algorithm>
#include <iterator>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "harness/corpus/commands.h"
#include "harness/corpus/names.h"

namespace bfbench {
namespace {

Section Loops(const Source& source, const LineIndex& lines, const Profile& profile,
              const std::vector<ProfiledLoop>& hottest, const LoopRemarks& remarks) {
  Section section{absl::StrFormat("Hottest %d of %s, by share of the %.0f commands executed",
                                  hottest.size(), Counted(profile.loops.size(), "loop"),
                                  profile.work)};
  section.table.columns = {{"place", Align::kLeft},
                           {"own"},
                           {"total"},
                           {"entries"},
                           {"mean trips"},
                           {"loop", Align::kLeft},
                           {"optimised to", Align::kLeft}};
  for (const ProfiledLoop& loop : hottest) {
    const double mean_trips = static_cast<double>(loop.trips) / static_cast<double>(loop.entries);
    section.table.anchors.push_back(AnchorOf(loop));
    section.table.rows.push_back({lines.Label(loop.open), FormatShare(loop.own_work, profile),
                                  FormatShare(loop.total_work, profile), absl::StrCat(loop.entries),
                                  absl::StrFormat("%.1f", mean_trips), Excerpt(source, loop),
                                  remarks.Describe(loop.open)});
  }
  if (profile.outcome.ending != Ending::kHalted) {
    section.notes = {
        "The count was stopped, so it and the needs below cover only the start of the run."};
  }
  return section;
}

std::string DescribeWrapping(const LineIndex& lines, const Profile& profile) {
  if (!profile.first_wrap) return "none wraps";
  return absl::StrCat("they wrap in ", Counted(profile.wrapping_places, "place"), ", first at ",
                      lines.Label(*profile.first_wrap));
}

Section Needs(const Dialect& dialect, const LineIndex& lines, const Profile& profile) {
  Section section{"What it needs of an implementation, on this input"};
  section.notes = {
      absl::StrCat("tape: ", Counted(-profile.leftmost, "cell"), " to the left of the start and ",
                   profile.rightmost, " to the right"),
      absl::StrCat("cells: ", dialect.cell_bits, " bits; ", DescribeWrapping(lines, profile)),
      absl::StrCat("input: ", Counted(profile.outcome.bytes_read, "byte"), "; ",
                   Counted(profile.reads_past_end, "read"), " past the end",
                   profile.reads_past_end == 0 ? ", so any --eof would do"
                                               : " under --eof=" + Name(dialect.eof)),
      absl::StrCat("output: ", Counted(profile.bytes_written, "byte"))};
  return section;
}

}  // namespace

std::vector<ProfiledLoop> HottestLoops(const Profile& profile, size_t count) {
  std::vector<ProfiledLoop> loops;
  std::ranges::copy_if(profile.loops, std::back_inserter(loops),
                       [](const ProfiledLoop& loop) { return loop.entries > 0; });
  std::ranges::stable_sort(loops, std::greater(), &ProfiledLoop::own_work);
  if (loops.size() > count) loops.erase(loops.begin() + static_cast<ptrdiff_t>(count), loops.end());
  return loops;
}

Document Summarise(const Source& source, const Dialect& dialect, const Profile& profile,
                   const std::vector<ProfiledLoop>& hottest, const LoopRemarks& remarks) {
  const LineIndex lines(source.text);
  return {Loops(source, lines, profile, hottest, remarks), Needs(dialect, lines, profile)};
}

std::string Excerpt(const Source& source, const ProfiledLoop& loop) {
  constexpr size_t kLongest = 32;
  std::string commands;
  for (const char byte : source.text.substr(loop.open, loop.close + 1 - loop.open)) {
    if (IsCommand(byte)) commands += byte;
    if (commands.size() > kLongest) return commands.substr(0, kLongest - 1) + "…";
  }
  return commands;
}

std::string AnchorOf(const ProfiledLoop& loop) { return absl::StrCat("at", loop.open + 1); }

std::string FormatShare(double work, const Profile& profile) {
  return absl::StrFormat("%.1f%%", 100 * work / profile.work);
}

}  // namespace bfbench
