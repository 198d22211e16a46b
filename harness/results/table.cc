#include "harness/results/table.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "harness/corpus/names.h"
#include "harness/results/cells.h"
#include "harness/results/provenance.h"
#include "harness/results/ranking.h"
#include "harness/results/standings.h"

namespace bfbench {
namespace {

using Row = std::vector<std::string>;

std::string MarginCell(const Estimate& time) {
  return time.bounded() ? absl::StrFormat("±%.1f%%", 100 * time.RelativeMargin()) : "";
}

std::string ProgramCell(const ProgramResults& program) {
  return program.label + (program.is_unconfirmed() ? " (unconfirmed)" : "");
}

// Each reason once for each contender, with the programs that it holds for.
std::vector<std::string> ReasonsForNoTime(const Run& run) {
  std::map<std::pair<size_t, std::string>, std::vector<std::string>> programs;
  for (const ProgramResults& program : run.programs) {
    for (const Result& result : program.results) {
      if (result.ok() || result.detail.empty()) continue;
      programs[{result.contender, result.detail.substr(0, result.detail.find('\n'))}].push_back(
          program.label);
    }
  }
  std::vector<std::string> notes;
  notes.reserve(programs.size());
  for (const auto& [reason, names] : programs) {
    notes.push_back(absl::StrCat(run.contenders[reason.first].label, " on ", Abridged(names), ": ",
                                 reason.second));
  }
  return notes;
}

Section Times(const Run& run) {
  Section section{"Each program: median time from source to halt, with 95% intervals"};
  if (run.baseline) section.heading += "; speed-up over " + run.contenders[*run.baseline].label;
  Table& table = section.table;
  table.columns = {{"program", Align::kLeft},
                   {"backend", Align::kLeft},
                   {"total"},
                   {"margin"},
                   {"n"},
                   {"start-up"},
                   {"prepare"},
                   {"run"},
                   {"speed-up"},
                   {"interval"},
                   {"commands/s"},
                   {"ops"},
                   {"memory"}};
  for (const ProgramResults& program : run.programs) {
    for (const Result& result : program.results) {
      const Contender& contender = run.contenders[result.contender];
      Row& row =
          table.rows.emplace_back(Row{ProgramCell(program), contender.label, TimeCell(&result)});
      if (!result.ok()) continue;
      row.insert(
          row.end(),
          {MarginCell(result.total_ns), absl::StrCat(result.samples_ns.size()),
           IfKnown(contender.startup_ns, FormatDuration),
           IfKnown(result.prepare_ns, FormatDuration), IfKnown(result.run_ns, FormatDuration),
           RatioCell(result.speedup), IntervalCell(result.speedup),
           IfKnown(result.commands_per_second, FormatCount), IfKnown(result.ops, FormatCount),
           IfKnown(result.peak_memory_bytes, FormatBytes)});
    }
  }
  section.notes = ReasonsForNoTime(run);
  return section;
}

Section Matrix(const Run& run) {
  Section section{"Times: the median from source to halt, with the fastest entrant first"};
  Table& table = section.table;
  table.columns = {{"program", Align::kLeft}};
  Row start_up = {"(start-up)"};
  for (const size_t index : run.standings) {
    table.columns.push_back({run.contenders[index].label});
    start_up.push_back(IfKnown(run.contenders[index].startup_ns, FormatDuration));
  }
  if (run.standings.empty()) return section;
  for (const ProgramResults& program : run.programs) {
    Row& row = table.rows.emplace_back(Row{ProgramCell(program)});
    for (const size_t index : run.standings) row.push_back(TimeCell(program.Find(index)));
  }
  if (std::ranges::any_of(run.contenders,
                          [](const auto& one) { return one.startup_ns.has_value(); })) {
    table.rows.push_back(start_up);
  }
  return section;
}

Section Programs(const Run& run) {
  Section section{"Programs"};
  section.table.columns = {{"program", Align::kLeft},
                           {"size", Align::kLeft},
                           {"cell bits"},
                           {"eof", Align::kLeft},
                           {"checked against", Align::kLeft},
                           {"hash", Align::kLeft}};
  for (const ProgramResults& program : run.programs) {
    section.table.rows.push_back({program.label, program.size, absl::StrCat(program.cell_bits),
                                  Name(program.eof), program.expectation, program.hash});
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

Section Race(const Run& run) {
  Section section{"Race: how many times as fast each backend is as the fastest correct engine"};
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

void AddTables(const Run& run, std::initializer_list<Section (*)(const Run&)> makers,
               Document& document) {
  for (const auto make : makers) {
    Section section = make(run);
    section.table.DropEmptyColumns();
    if (!section.table.rows.empty()) document.push_back(std::move(section));
  }
}

}  // namespace

Document Tabulate(std::span<const Run> runs, Medium medium, const std::string& title) {
  Document document;
  for (const Run& run : runs) {
    std::string heading = title.empty() ? "Results" : title;
    if (!run.file.empty() && (title.empty() || runs.size() > 1)) heading += " in " + run.file;
    std::vector<std::string> summary = {Conclusion(run)};
    for (const std::string& warning : Warnings(run)) summary.push_back("warning: " + warning);
    if (medium == Medium::kTerminal) {
      document.push_back({heading, {}, Provenance(run)});
      AddTables(run, {HardwareCounts, Times, Gains, PassWorths, Race, Ranking}, document);
      document.push_back({"Conclusion", {}, summary});
    } else {
      document.push_back({heading, {}, summary});
      AddTables(run, {Ranking, Matrix, Race, PassWorths, Gains, Times, HardwareCounts, Programs},
                document);
      document.push_back({"How it was measured", {}, Provenance(run)});
    }
  }
  return document;
}

}  // namespace bfbench
