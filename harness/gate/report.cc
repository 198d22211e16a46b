#include "harness/gate/report.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "harness/results/document.h"
#include "harness/results/html.h"
#include "harness/system/console.h"

namespace bfbench {
namespace {

using Entry = GateRecord::Entry;

struct Tally {
  std::string_view key;
  const char* words;
  size_t count;
};

std::array<Tally, 6> Count(const GateRecord& record) {
  const size_t by_file = std::ranges::count_if(record.passes, [](const Entry& entry) {
    return entry.program->expectation == "file" || entry.program->settings.outcome != Expected::kOk;
  });
  const auto skipped = [&](SampleStatus status) -> size_t {
    return std::ranges::count_if(
        record.skips, [&](const Entry& entry) { return entry.judgement.status == status; });
  };
  return {{{"passed", "passed", by_file},
           {"agreed", "agreed with no expected output", record.passes.size() - by_file},
           {"failed", "failed", record.failures.size()},
           {"unsupported", "unsupported", skipped(SampleStatus::kUnsupported)},
           {"unchecked", "unchecked", skipped(SampleStatus::kUnchecked)},
           {"not_run", "not run", skipped(SampleStatus::kNotRun)}}};
}

std::string CountsInWords(const GateRecord& record) {
  std::vector<std::string> counts;
  for (const auto& [key, words, count] : Count(record)) {
    if (count > 0 || (key == "passed" && record.passes.empty())) {
      counts.push_back(absl::StrCat(count, " ", words));
    }
  }
  return absl::StrJoin(counts, ", ");
}

// Failures first.
std::vector<Entry> AllEntries(const GateRecord& record) {
  std::vector<Entry> entries = record.failures;
  entries.insert(entries.end(), record.skips.begin(), record.skips.end());
  entries.insert(entries.end(), record.passes.begin(), record.passes.end());
  return entries;
}

std::string StatusOf(const Entry& entry) { return std::string(Name(entry.judgement.status)); }

// Each reason once, without its particulars, with a program that it applies to.
std::vector<std::string> ListSkips(const GateRecord& record) {
  std::map<std::pair<std::string, std::string>, std::vector<const Case*>> by_reason;
  for (const Entry& entry : record.skips) {
    const std::string& detail = entry.judgement.detail;
    by_reason[{StatusOf(entry), detail.substr(0, detail.find(" ("))}].push_back(entry.program);
  }
  std::vector<std::string> lines;
  lines.reserve(by_reason.size());
  for (const auto& [reason, programs] : by_reason) {
    lines.push_back(
        absl::StrCat(reason.first, ": ", programs.front()->name,
                     programs.size() > 1 ? absl::StrCat(" and ", programs.size() - 1, " more") : "",
                     ": ", reason.second));
  }
  return lines;
}

std::string AsTable(const Runners& runners, std::span<const GateRecord> records) {
  size_t width = 0;
  for (const auto& runner : runners) width = std::max(width, runner->identity().label.size());
  std::string text;
  for (size_t index = 0; index < runners.size(); ++index) {
    absl::StrAppendFormat(&text, "%-*s  %s\n", width, runners[index]->identity().label,
                          CountsInWords(records[index]));
    for (const std::string& line : ListSkips(records[index])) {
      absl::StrAppend(&text, "  ", Printable(line), "\n");
    }
  }
  return text;
}

std::string AsMarkdown(const Runners& runners, std::span<const GateRecord> records) {
  Document document = {{"Conformance", {{{"entrant", Align::kLeft}}}}};
  for (const Tally& tally : Count({})) document[0].table.columns.push_back({tally.words});
  for (size_t index = 0; index < runners.size(); ++index) {
    const RunnerIdentity& runner = runners[index]->identity();
    std::vector<std::string>& row = document[0].table.rows.emplace_back(1, runner.label);
    for (const Tally& tally : Count(records[index])) {
      row.push_back(tally.count > 0 || tally.key == "passed" ? absl::StrCat(tally.count) : "");
    }
    Section section = {
        runner.label,
        {{{"program", Align::kLeft}, {"status", Align::kLeft}, {"detail", Align::kLeft}}},
        ListSkips(records[index])};
    for (const Entry& failure : records[index].failures) {
      section.table.rows.push_back(
          {failure.program->name, StatusOf(failure), failure.judgement.detail});
    }
    if (!runner.opt_level) {
      section.notes.insert(section.notes.begin(),
                           {"command: " + runner.command, "dialect: " + runner.dialect});
    }
    if (!section.table.rows.empty() || !section.notes.empty()) document.push_back(section);
  }
  document[0].table.DropEmptyColumns();
  return ToMarkdown(document);
}

std::string AsJson(const Runners& runners, std::span<const GateRecord> records) {
  using Json = nlohmann::ordered_json;
  Json entrants = Json::array();
  for (size_t index = 0; index < runners.size(); ++index) {
    const RunnerIdentity& runner = runners[index]->identity();
    Json& entrant = entrants.emplace_back(Json{{"name", runner.label}});
    if (!runner.opt_level)
      entrant.update({{"command", runner.command}, {"dialect", runner.dialect}});
    for (const Tally& tally : Count(records[index])) entrant[std::string(tally.key)] = tally.count;
    Json& results = entrant["results"] = Json::array();
    for (const Entry& entry : AllEntries(records[index])) {
      results.push_back({{"program", entry.program->name},
                         {"path", entry.program->path},
                         {"status", StatusOf(entry)},
                         {"detail", entry.judgement.detail},
                         {"expectation", entry.program->expectation}});
    }
  }
  return Json{{"entrants", entrants}}.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string Attribute(const char* name, const std::string& value) {
  return absl::StrCat(" ", name, "=\"", EscapeHtml(Printable(value)), "\"");
}

std::string AsTestSuite(const RunnerIdentity& runner, const GateRecord& record) {
  std::string xml =
      absl::StrFormat("  <testsuite%s tests=\"%d\" failures=\"%d\" errors=\"0\" skipped=\"%d\">\n",
                      Attribute("name", runner.label), AllEntries(record).size(),
                      record.failures.size(), record.skips.size());
  if (!runner.opt_level) {
    absl::StrAppend(&xml, "    <properties>\n      <property name=\"command\"",
                    Attribute("value", runner.command), "/>\n      <property name=\"dialect\"",
                    Attribute("value", runner.dialect), "/>\n    </properties>\n");
  }
  const auto append = [&](std::span<const Entry> entries, std::string_view element) {
    for (const Entry& entry : entries) {
      absl::StrAppend(&xml, "    <testcase", Attribute("classname", runner.label),
                      Attribute("name", entry.program->name));
      const std::string message = StatusOf(entry) + ": " + entry.judgement.detail;
      xml += element.empty() ? "/>\n"
                             : absl::StrCat("><", std::string(element),
                                            Attribute("message", message), "/></testcase>\n");
    }
  };
  append(record.failures, "failure");
  append(record.skips, "skipped");
  append(record.passes, "");
  return xml + "  </testsuite>\n";
}

std::string AsJunit(const Runners& runners, std::span<const GateRecord> records) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (size_t index = 0; index < runners.size(); ++index) {
    xml += AsTestSuite(runners[index]->identity(), records[index]);
  }
  return xml + "</testsuites>\n";
}

}  // namespace

std::string FormatGate(const Runners& runners, std::span<const GateRecord> records,
                       GateFormat format) {
  // Indexed by GateFormat.
  constexpr std::array kFormatters = {AsTable, AsMarkdown, AsJson, AsJunit};
  return kFormatters[static_cast<int>(format)](runners, records);
}

std::string SummariseGate(const Runners& runners, std::span<const GateRecord> records) {
  size_t passed = 0;
  size_t programs = 0;
  std::string exceptions;
  for (size_t index = 0; index < runners.size(); ++index) {
    const GateRecord& record = records[index];
    if (!record.failures.empty()) continue;
    ++passed;
    programs = record.passes.size() + record.skips.size();
    if (record.skips.empty()) continue;
    absl::StrAppend(&exceptions, "\n  ", runners[index]->identity().label, " ran only ",
                    record.passes.size(), "; the other ", record.skips.size(), " are unsupported");
  }
  std::string summary = absl::StrCat("Gate: ", passed, " of ", runners.size(), " passed");
  if (passed > 0 && exceptions.empty()) {
    absl::StrAppend(&summary, " the ", programs, " conformance programs");
  } else if (passed > 0) {
    absl::StrAppend(&summary, " what they can run of ", programs, " conformance programs");
  }
  return absl::StrCat(summary, ".",
                      passed < runners.size()
                          ? " The rest are not timed; `bfbench check` lists their failures."
                          : "",
                      exceptions);
}

}  // namespace bfbench
