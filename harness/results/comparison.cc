#include "harness/results/comparison.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "harness/results/cells.h"
#include "harness/results/provenance.h"

namespace bfbench {
namespace {

// For each of `before`, its counterpart in `after`: the one with the same key, or failing that the
// same label.
template <typename Item, typename KeyOf, typename LabelOf>
std::vector<std::optional<size_t>> Match(const std::vector<Item>& before,
                                         const std::vector<Item>& after, KeyOf key_of,
                                         LabelOf label_of) {
  std::vector<std::optional<size_t>> matches(before.size());
  std::vector<bool> taken(after.size());
  const auto match_by = [&](auto key) {
    std::map<decltype(key(after[0])), size_t> free;
    for (size_t i = 0; i < after.size(); ++i) {
      if (!taken[i]) free.emplace(key(after[i]), i);
    }
    for (size_t i = 0; i < before.size(); ++i) {
      if (matches[i]) continue;
      if (const auto found = free.extract(key(before[i]))) {
        matches[i] = found.mapped();
        taken[found.mapped()] = true;
      }
    }
  };
  match_by(key_of);
  match_by(label_of);
  return matches;
}

// Version 1 of the format knew only the inputs that are now called medium.
std::string SizeOf(const ProgramResults& program) {
  return program.size.empty() ? "medium" : program.size;
}

auto ProgramKey(const ProgramResults& p) {
  return std::tuple(p.name, p.cell_bits, p.eof, SizeOf(p), p.hash);
}
auto ContenderKey(const Contender& c) {
  return std::tie(c.backend, c.opt_level, c.pass_off, c.pass_on, c.measured);
}

void NoteIdentities(const RunIdentity& before, const RunIdentity& after, Comparison& comparison) {
  for (const auto& [what, field] : {std::pair{"machines", &RunIdentity::machine},
                                    {"compilers", &RunIdentity::compiler},
                                    {"builds", &RunIdentity::build}}) {
    if (before.*field == after.*field) continue;
    comparison.differences.push_back(
        absl::StrCat("The ", what, " differ: ", before.*field, " against ", after.*field, "."));
  }
  if (before.huge_pages != after.huge_pages && !before.huge_pages.empty() &&
      !after.huge_pages.empty()) {
    comparison.differences.push_back("The modes for huge pages differ: " + before.huge_pages +
                                     " against " + after.huge_pages + ".");
  }
}

void NoteSizes(const Run& before, const Run& after, Comparison& comparison) {
  const auto sizes = [](const Run& run) {
    std::set<std::string> found;
    for (const ProgramResults& program : run.programs) found.insert(SizeOf(program));
    return absl::StrJoin(found, " and ");
  };
  if (sizes(before) == sizes(after)) return;
  comparison.differences.push_back("The sizes differ: " + sizes(before) + " against " +
                                   sizes(after) + ". Different sizes are never compared.");
}

std::vector<std::optional<size_t>> MatchContenders(const Run& before, const Run& after,
                                                   Comparison& comparison) {
  auto matches = Match(before.contenders, after.contenders, ContenderKey,
                       [](const Contender& c) { return c.label; });
  for (size_t i = 0; i < matches.size(); ++i) {
    if (!matches[i]) continue;
    const Contender& was = before.contenders[i];
    const Contender& is = after.contenders[*matches[i]];
    if (was.measured != is.measured) {
      comparison.differences.push_back(
          absl::StrFormat("%s was timed %s and then %s, which cannot be compared.", was.label,
                          std::string(Name(was.measured)), std::string(Name(is.measured))));
      matches[i].reset();
    } else if (was.opt_level != is.opt_level) {
      comparison.differences.push_back("The optimisation level of " + was.label + " differs.");
    }
  }
  return matches;
}

void FindPairs(const Run& before, const Run& after, Comparison& comparison) {
  const auto contenders = MatchContenders(before, after, comparison);
  const auto programs =
      Match(before.programs, after.programs, ProgramKey,
            [](const ProgramResults& p) { return std::pair(p.label, SizeOf(p)); });
  NoteSizes(before, after, comparison);
  std::set<const Result*> paired;
  for (size_t i = 0; i < programs.size(); ++i) {
    const ProgramResults& was = before.programs[i];
    const ProgramResults* is = programs[i] ? &after.programs[*programs[i]] : nullptr;
    if (is != nullptr && ProgramKey(was) != ProgramKey(*is)) {
      comparison.differences.push_back("The program " + was.label +
                                       " differs in its source, input or dialect.");
    }
    for (const Result& result : was.results) {
      const std::optional<size_t> contender = contenders[result.contender];
      const Result* counterpart = is != nullptr && contender ? is->Find(*contender) : nullptr;
      comparison.pairs.push_back(
          {was.label, before.contenders[result.contender].label, &result, counterpart});
      paired.insert(counterpart);
    }
  }
  for (const ProgramResults& program : after.programs) {
    for (const Result& result : program.results) {
      if (paired.contains(&result)) continue;
      comparison.pairs.push_back(
          {program.label, after.contenders[result.contender].label, nullptr, &result});
    }
  }
}

void JudgeTimes(Pair& pair, size_t pair_count, const Tolerances& tolerances) {
  const double drift = 1 + tolerances.drift_percent / 100;
  // One false alarm among all the pairs is enough to fail a build (Bonferroni).
  const double tail = std::min(kTail, 2 * kTail / static_cast<double>(pair_count));
  const Estimate sampled = Ratio(PlausibleMedian(pair.after->samples_ns, tail),
                                 PlausibleMedian(pair.before->samples_ns, tail));
  const Estimate change = Ratio(sampled, {1, 1 / drift, drift});
  pair.change = change;
  if (change.high < 1) pair.verdict = Verdict::kFaster;
  if (change.low > 1) pair.verdict = Verdict::kSlower;
  pair.regression = change.low > 1 && change.value > 1 + tolerances.threshold_percent / 100;
}

void Judge(Pair& pair, size_t pair_count, const Tolerances& tolerances) {
  if (pair.before == nullptr) {
    pair.verdict = Verdict::kAdded;
  } else if (pair.after == nullptr) {
    pair.verdict = Verdict::kRemoved;
  } else if (!pair.before->ok()) {
    pair.verdict = pair.after->ok() ? Verdict::kFixed : Verdict::kFailing;
  } else if (!pair.after->ok()) {
    pair.verdict = Verdict::kBroken;
    pair.regression = true;
  } else {
    JudgeTimes(pair, pair_count, tolerances);
  }
}

// A comparison that would miss this should not pass for a clean bill of health.
constexpr double kPlainSlowdown = 1.15;

bool IsTooNoisy(const Pair& pair) {
  return pair.verdict == Verdict::kUnsure && pair.change->low * kPlainSlowdown < pair.change->value;
}

std::string Tally(const Comparison& comparison) {
  std::vector<std::string> counts;
  for (size_t i = 0; i < kVerdictNames.size(); ++i) {
    const auto count =
        std::ranges::count(comparison.pairs, static_cast<Verdict>(i), &Pair::verdict);
    if (count != 0) counts.push_back(absl::StrCat(count, " ", std::string(kVerdictNames[i])));
  }
  const auto regressions = std::ranges::count(comparison.pairs, true, &Pair::regression);
  return absl::StrCat(absl::StrJoin(counts, ", "), "; ", Counted(regressions, "regression"),
                      " at a threshold of ", comparison.tolerances.threshold_percent, "%.");
}

}  // namespace

bool Comparison::HasRegression() const { return std::ranges::any_of(pairs, &Pair::regression); }

bool Comparison::HasCommonPair() const {
  return std::ranges::any_of(
      pairs, [](const Pair& pair) { return pair.before != nullptr && pair.after != nullptr; });
}

absl::Status Comparison::CheckDecided() const {
  if (std::ranges::none_of(pairs, [](const Pair& pair) { return pair.change.has_value(); })) {
    return absl::InvalidArgumentError(
        "nothing to compare: no program was timed on the same backend, in the same way and at the "
        "same size, in both files");
  }
  const double suspect = std::max(
      {kPlainSlowdown, 1 + tolerances.threshold_percent / 100, 1 + tolerances.drift_percent / 100});
  for (const Pair& pair : pairs) {
    if (pair.verdict != Verdict::kUnsure || pair.change->value <= suspect) continue;
    return absl::FailedPreconditionError(absl::StrCat(
        pair.contender, " on ", pair.program, " changed by ", FormatChange(pair.change->value),
        ", but its samples are too few or too noisy to tell; time it with more --repetitions"));
  }
  return absl::OkStatus();
}

Comparison Compare(const Run& before, const Run& after, const Tolerances& tolerances) {
  Comparison comparison{before.file, after.file, tolerances};
  NoteIdentities(before.identity, after.identity, comparison);
  FindPairs(before, after, comparison);
  comparison.old_provenance = ProvenanceAndWarnings(before);
  comparison.new_provenance = ProvenanceAndWarnings(after);
  for (Pair& pair : comparison.pairs) Judge(pair, comparison.pairs.size(), tolerances);
  return comparison;
}

Document Tabulate(const Comparison& comparison, Medium medium) {
  Section section{"From " + comparison.old_file + " to " + comparison.new_file};
  section.table.columns = {{"program", Align::kLeft},
                           {"backend", Align::kLeft},
                           {"old"},
                           {"new"},
                           {"change"},
                           {"interval"},
                           {"verdict", Align::kLeft}};
  for (const Pair& pair : comparison.pairs) {
    const std::optional<Estimate>& change = pair.change;
    const std::string interval =
        change ? FormatChange(change->low) + " to " + FormatChange(change->high) : "";
    section.table.rows.push_back(
        {pair.program, pair.contender, TimeCell(pair.before), TimeCell(pair.after),
         change ? FormatChange(change->value) : "", interval,
         std::string(Name(pair.verdict)) + (pair.regression ? ", REGRESSION" : "")});
  }
  section.notes = comparison.differences;
  if (const auto blind = std::ranges::count_if(comparison.pairs, IsTooNoisy); blind != 0) {
    section.notes.push_back(absl::StrCat(
        "In ", Counted(blind, "pair"), " the samples are too few or too noisy to show a change of ",
        FormatChange(kPlainSlowdown), "; time on an idle machine, or with more --repetitions."));
  }
  section.notes.push_back(Tally(comparison));
  const Section before = {"Old: " + comparison.old_file, {}, comparison.old_provenance};
  const Section after = {"New: " + comparison.new_file, {}, comparison.new_provenance};
  if (medium == Medium::kTerminal) return {before, after, section};
  return {{"Change", {}, {Tally(comparison)}}, section, before, after};
}

}  // namespace bfbench
