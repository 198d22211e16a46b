#include "harness/results/standings.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "harness/results/cells.h"

namespace bfbench {
namespace {

std::string Over(size_t programs) {
  return programs == 1 ? "on 1 program"
                       : absl::StrCat("as a geometric mean over ", programs, " programs");
}

std::string PlaceCell(const Contender& contender) {
  return contender.place ? absl::StrCat(contender.is_tied ? "=" : "", *contender.place) : "-";
}

}  // namespace

std::string Conclusion(const Run& run) {
  if (run.standings.empty()) return "Nothing finished a program.";
  std::vector<std::string> winners;
  for (const size_t index : run.standings) {
    if (run.contenders[index].place == 1) winners.push_back(run.contenders[index].label);
  }
  const Contender& first = run.contenders[run.standings[0]];
  const std::string basis = ", " + Over(run.common_programs) + ".";
  const std::string time = FormatDuration(first.mean_ns->value);
  if (winners.size() > 1)
    return Abridged(winners) + " tie for first place at about " + time + basis;
  if (!run.winning_margin) {
    return first.label + " takes " + time + basis;
  }
  const Contender& second = run.contenders[run.standings[1]];
  return absl::StrCat(first.label, " is the fastest: ", FormatRatio(run.winning_margin->value),
                      " as fast as ", second.label, basis);
}

Section Ranking(const Run& run) {
  if (!run.mean_baseline || (run.contenders.size() == 1 && run.programs.size() == 1)) return {};
  Section section{absl::StrCat("Ranking: speed-up over ", run.contenders[*run.mean_baseline].label,
                               ", ", Over(run.common_programs))};
  section.table.columns = {
      {"place"},   {"entrant", Align::kLeft}, {"time"}, {"speed-up"}, {"interval"}, {"start-up"},
      {"finished"}};
  for (const size_t index : run.standings) {
    const Contender& contender = run.contenders[index];
    const bool is_partial = contender.speedup && !contender.place;
    section.table.rows.push_back({PlaceCell(contender), contender.label,
                                  contender.mean_ns ? FormatDuration(contender.mean_ns->value) : "",
                                  (is_partial ? "*" : "") + RatioCell(contender.speedup),
                                  IntervalCell(contender.speedup),
                                  IfKnown(contender.startup_ns, FormatDuration),
                                  absl::StrCat(contender.finished, " of ", run.programs.size())});
    if (is_partial) {
      section.notes.push_back(absl::StrCat("* ", contender.label,
                                           " has no place: its figure covers ",
                                           contender.mean_programs, " of these programs."));
    }
  }
  if (std::ranges::any_of(run.contenders, &Contender::is_tied)) {
    section.notes.emplace_back("= marks a tie: the samples cannot tell these apart.");
  }
  if (run.mean_baseline != run.baseline) {
    section.notes.push_back(run.contenders[*run.baseline].label +
                            " finished too few programs to be the baseline here.");
  }
  return section;
}

Section PassWorths(const Run& run) {
  Section section{"What each pass is worth: the time without it over the time with it"};
  section.table.columns = {{"entrant", Align::kLeft}, {"pass is worth"}, {"interval"}};
  for (const Contender& contender : run.contenders) {
    if (!contender.pass_worth) continue;
    section.table.rows.push_back(
        {contender.label, RatioCell(contender.pass_worth), IntervalCell(contender.pass_worth)});
  }
  return section;
}

Section Gains(const Run& run) {
  if (!run.op_baseline) return {};
  Section section{absl::StrCat("Why it is faster than ", run.contenders[*run.op_baseline].label,
                               ", ", Over(run.op_programs))};
  section.table.columns = {{"entrant", Align::kLeft}, {"fewer ops"}, {"cheaper ops"}, {"speed-up"}};
  for (const Contender& contender : run.contenders) {
    if (!contender.gain) continue;
    const auto [fewer, cheaper] = *contender.gain;
    section.table.rows.push_back(
        {contender.label, FormatRatio(fewer), FormatRatio(cheaper), FormatRatio(fewer * cheaper)});
  }
  return section;
}

}  // namespace bfbench
