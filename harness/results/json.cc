#include "harness/results/json.h"

#include <nlohmann/json.hpp>

#include "harness/corpus/names.h"
#include "harness/results/html.h"
#include "harness/results/provenance.h"
#include "harness/results/standings.h"
#include "harness/results/table.h"
#include "harness/system/output_file.h"
#include "harness/system/text.h"

namespace bfbench {
namespace {

using Json = nlohmann::ordered_json;

// Goes up only when a field is taken away or changes its meaning.
constexpr int kJsonVersion = 1;

template <typename T>
Json OrNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json Describe(const std::optional<Estimate>& estimate) {
  if (!estimate) return nullptr;
  const auto bound = [&](double value) { return estimate->bounded() ? Json(value) : Json(); };
  return {
      {"value", estimate->value}, {"low", bound(estimate->low)}, {"high", bound(estimate->high)}};
}

template <typename Items, typename Convert>
Json Each(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

Json LabelOf(const Run& run, std::optional<size_t> contender) {
  return contender ? Json(run.contenders[*contender].label) : Json();
}

// There may be a hundred thousand of these, and assigning is far quicker than a list in braces.
Json DescribeResult(const Run& run, const Result& result) {
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(17);
  json["contender"] = LabelOf(run, result.contender);
  json["status"] = Name(result.status);
  json["detail"] = result.detail;
  json["total_ns"] = result.ok() ? Describe(result.total_ns) : Json();
  json["prepare_ns"] = OrNull(result.prepare_ns);
  json["run_ns"] = OrNull(result.run_ns);
  json["cpu_ns"] = OrNull(result.cpu_ns);
  json["ops"] = OrNull(result.ops);
  json["speedup"] = Describe(result.speedup);
  json["pass_worth"] = Describe(result.pass_worth);
  json["lead"] = Describe(result.lead);
  json["commands_per_second"] = OrNull(result.commands_per_second);
  json["peak_memory_bytes"] = OrNull(result.peak_memory_bytes);
  json["instructions"] = OrNull(result.instructions);
  json["cycles"] = OrNull(result.cycles);
  json["branch_misses"] = OrNull(result.branch_misses);
  json["samples_ns"] = result.samples_ns;
  return json;
}

Json DescribeContender(const Contender& contender) {
  return {{"label", contender.label},
          {"backend", contender.backend},
          {"opt_level", OrNull(contender.opt_level)},
          {"pass_off", contender.pass_off},
          {"pass_on", contender.pass_on},
          {"measured", Name(contender.measured)},
          {"command", contender.command},
          {"dialect", contender.dialect},
          {"startup_ns", OrNull(contender.startup_ns)},
          {"finished", contender.finished},
          {"place", OrNull(contender.place)},
          {"tied", contender.is_tied},
          {"mean_ns", Describe(contender.mean_ns)},
          {"mean_programs", contender.mean_programs},
          {"fewer_ops", contender.gain ? Json(contender.gain->fewer_ops) : Json()},
          {"cheaper_ops", contender.gain ? Json(contender.gain->cheaper_ops) : Json()},
          {"speedup", Describe(contender.speedup)},
          {"pass_worth", Describe(contender.pass_worth)},
          {"race_score", Describe(contender.race_score)}};
}

Json DescribeRun(const Run& run) {
  const auto describe_result = [&](const Result& result) { return DescribeResult(run, result); };
  const auto describe_program = [&](const ProgramResults& program) -> Json {
    return {{"label", program.label},
            {"program", program.name},
            {"cell_bits", program.cell_bits},
            {"eof", Name(program.eof)},
            {"program_hash", program.hash},
            {"size", program.size},
            {"expectation", program.expectation},
            {"reference", run.baseline && program.Finished(*run.baseline) != nullptr
                              ? LabelOf(run, run.baseline)
                              : Json()},
            {"fastest_engine", LabelOf(run, program.fastest_engine)},
            {"results", Each(program.results, describe_result)}};
  };
  return {{"file", run.file},
          {"run_id", run.identity.id},
          {"machine", run.identity.machine},
          {"compiler", run.identity.compiler},
          {"build", run.identity.build},
          {"invocation", run.identity.invocation},
          {"huge_pages", run.identity.huge_pages},
          {"warnings", Warnings(run)},
          {"conclusion", Conclusion(run)},
          {"standings", Each(run.standings, [&](size_t index) { return LabelOf(run, index); })},
          {"baseline", LabelOf(run, run.baseline)},
          {"mean_baseline", LabelOf(run, run.mean_baseline)},
          {"op_baseline", LabelOf(run, run.op_baseline)},
          {"common_programs", run.common_programs},
          {"contenders", Each(run.contenders, DescribeContender)},
          {"programs", Each(run.programs, describe_program)}};
}

Json DescribeTime(const Result* result) {
  if (result == nullptr) return nullptr;
  return {{"status", Name(result->status)},
          {"total_ns", result->ok() ? Describe(result->total_ns) : Json()}};
}

Json DescribeComparison(const Comparison& comparison) {
  const auto describe_pair = [](const Pair& pair) -> Json {
    return {{"program", pair.program},          {"contender", pair.contender},
            {"old", DescribeTime(pair.before)}, {"new", DescribeTime(pair.after)},
            {"change", Describe(pair.change)},  {"verdict", Name(pair.verdict)},
            {"regression", pair.regression}};
  };
  return {{"old_file", comparison.old_file},
          {"new_file", comparison.new_file},
          {"differences", comparison.differences},
          {"old_provenance", comparison.old_provenance},
          {"new_provenance", comparison.new_provenance},
          {"pairs", Each(comparison.pairs, describe_pair)}};
}

Json DescribeSection(const Section& section) {
  return {{"heading", Printable(section.heading)}, {"html", SectionToHtml(section)}};
}

// File names need not be UTF-8, but JSON must.
std::string Dump(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string ToJson(std::span<const Run> runs, const std::string& title) {
  return Dump(
      {{"format_version", kJsonVersion}, {"title", title}, {"runs", Each(runs, DescribeRun)}});
}

std::string ToJson(const Comparison& comparison) { return Dump(DescribeComparison(comparison)); }

std::string ToPlotJson(std::span<const Run> runs, const std::string& title) {
  const auto describe_run = [](const Run& run) {
    Json json = DescribeRun(run);
    json["provenance"] = ProvenanceAndWarnings(run);
    json["sections"] = Each(Tabulate({&run, 1}, Medium::kPage), DescribeSection);
    return json;
  };
  Json json = {{"runs", Each(runs, describe_run)},
               {"comparison", nullptr},
               {"title", title},
               {"mark", kGeneratedMark},
               {"page_start", StartPage(title.empty() ? "bfbench results" : title)}};
  if (runs.size() == 2) {
    const Comparison comparison = Compare(runs[0], runs[1], {});
    if (comparison.HasCommonPair()) {
      json["comparison"] = DescribeComparison(comparison);
      json["comparison"]["sections"] = Each(Tabulate(comparison, Medium::kPage), DescribeSection);
    }
  }
  return Dump(json);
}

}  // namespace bfbench
