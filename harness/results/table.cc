#include "harness/results/table.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "harness/results/ranking.h"

namespace bfbench {
namespace {

using Row = std::vector<std::string>;

std::string IfKnown(const std::optional<double>& value, std::string (*format)(double)) {
  return value ? format(*value) : "";
}

std::string RatioCell(const std::optional<Estimate>& ratio) {
  return ratio ? FormatRatio(ratio->value) : "";
}

std::string IntervalCell(const std::optional<Estimate>& ratio) {
  if (!ratio || !ratio->bounded() || ratio->low == ratio->high) return "";
  return FormatRatio(ratio->low) + " to " + FormatRatio(ratio->high);
}

// The longer side of the interval, which need not be symmetric.
std::string MarginCell(const Estimate& time) {
  if (!time.bounded()) return "";
  const double margin = std::max(time.high - time.value, time.value - time.low);
  return absl::StrFormat("±%.1f%%", 100 * margin / time.value);
}

Section Identity(const Run& run) {
  Section section{run.file.empty() ? "Results" : "Results in " + run.file};
  std::set<std::string> ways;
  for (const Contender& contender : run.contenders) ways.emplace(Name(contender.measured));
  for (const auto& [name, value] : {std::pair{"run: ", run.identity.id},
                                    {"machine: ", run.identity.machine},
                                    {"compiler: ", run.identity.compiler},
                                    {"build: ", run.identity.build},
                                    {"measured: ", absl::StrJoin(ways, " and ")}}) {
    if (!value.empty()) section.notes.push_back(name + value);
  }
  return section;
}

Section Times(const Run& run) {
  Section section{"Median time from source to halt, with 95% intervals"};
  if (run.baseline) section.heading += "; speed-up over " + run.contenders[*run.baseline].label;
  Table& table = section.table;
  table.columns = {{"program", Align::kLeft},
                   {"backend", Align::kLeft},
                   {"total"},
                   {"margin"},
                   {"n"},
                   {"prepare"},
                   {"run"},
                   {"speed-up"},
                   {"interval"},
                   {"commands/s"},
                   {"memory"}};
  for (const ProgramResults& program : run.programs) {
    const bool stand_in = program.reference && program.reference != run.baseline;
    if (stand_in) {
      section.notes.push_back(absl::StrCat("* ", program.label, ": over ",
                                           run.contenders[*program.reference].label,
                                           ", as the baseline has no time"));
    }
    for (const Result& result : program.results) {
      const std::string& label = run.contenders[result.contender].label;
      if (!result.ok()) {
        table.rows.push_back({program.label, label, std::string(Name(result.status))});
        if (result.detail.empty()) continue;
        section.notes.push_back(absl::StrCat(label, " on ", program.label, ": ",
                                             result.detail.substr(0, result.detail.find('\n'))));
        continue;
      }
      table.rows.push_back(
          {program.label, label, FormatDuration(result.total_ns.value), MarginCell(result.total_ns),
           absl::StrCat(result.samples_ns.size()), IfKnown(result.prepare_ns, FormatDuration),
           IfKnown(result.run_ns, FormatDuration),
           (stand_in ? "*" : "") + RatioCell(result.speedup), IntervalCell(result.speedup),
           IfKnown(result.commands_per_second, FormatCount),
           IfKnown(result.peak_memory_bytes, FormatBytes)});
    }
  }
  return section;
}

Section HardwareCounts(const Run& run) {
  Section section{"Hardware counters, medians"};
  section.table.columns = {{"program", Align::kLeft},
                           {"backend", Align::kLeft},
                           {"instructions"},
                           {"cycles"},
                           {"branch misses"}};
  for (const ProgramResults& program : run.programs) {
    for (const Result& result : program.results) {
      if (!result.instructions && !result.cycles && !result.branch_misses) continue;
      section.table.rows.push_back({program.label, run.contenders[result.contender].label,
                                    IfKnown(result.instructions, FormatCount),
                                    IfKnown(result.cycles, FormatCount),
                                    IfKnown(result.branch_misses, FormatCount)});
    }
  }
  return section;
}

Section Means(const Run& run) {
  Section section{"Geometric mean over the " + Counted(run.common_programs, "program") +
                  " that all finished"};
  section.table.columns = {
      {"backend", Align::kLeft}, {"speed-up"}, {"interval"}, {"pass is worth"}, {"interval"}};
  for (const Contender& contender : run.contenders) {
    if (!contender.speedup || run.programs.size() == 1) continue;
    section.table.rows.push_back({contender.label, RatioCell(contender.speedup),
                                  IntervalCell(contender.speedup), RatioCell(contender.pass_worth),
                                  IntervalCell(contender.pass_worth)});
  }
  return section;
}

Section Race(const Run& run) {
  Section section{"Race: the time of the fastest correct engine over ours"};
  Table& table = section.table;
  table.columns = {{"program", Align::kLeft}, {"fastest engine", Align::kLeft}, {"its time"}};
  std::vector<size_t> ours;
  Row scores = {"score", "", ""};
  Row intervals = {"interval", "", ""};
  for (size_t i = 0; i < run.contenders.size(); ++i) {
    const Contender& contender = run.contenders[i];
    if (contender.is_engine() || contender.measured != Measured::kWholeProcess) continue;
    ours.push_back(i);
    table.columns.push_back({contender.label});
    scores.push_back(contender.race_score ? RatioCell(contender.race_score) : "none");
    intervals.push_back(IntervalCell(contender.race_score));
  }
  for (const ProgramResults& program : run.programs) {
    if (ours.empty() || !program.fastest_engine) continue;
    Row row = {program.label, run.contenders[*program.fastest_engine].label,
               FormatDuration(program.Finished(*program.fastest_engine)->total_ns.value)};
    for (const size_t contender : ours) {
      const Result* result = program.Finished(contender);
      row.push_back(result == nullptr ? "no time" : RatioCell(result->lead));
    }
    table.rows.push_back(std::move(row));
  }
  if (table.rows.empty()) return section;
  section.notes = {absl::StrCat("The score is the geometric mean over ",
                                Counted(table.rows.size(), "program"), ", each ratio capped at ",
                                kRaceCap, ".")};
  table.rows.insert(table.rows.end(), {scores, intervals});
  return section;
}

}  // namespace

Document Tabulate(std::span<const Run> runs) {
  Document document;
  for (const Run& run : runs) {
    document.push_back(Identity(run));
    for (const auto make : {HardwareCounts, Times, Means, Race}) {
      Section section = make(run);
      section.table.DropEmptyColumns();
      if (!section.table.rows.empty()) document.push_back(std::move(section));
    }
  }
  return document;
}

absl::StatusOr<std::string> FormatSamples(std::span<const Sample> samples,
                                          const std::string& baseline) {
  std::vector<Run> runs = GroupIntoRuns("", samples);
  if (absl::Status status = Rank(runs, baseline); !status.ok()) return status;
  return ToText(Tabulate(runs));
}

}  // namespace bfbench
