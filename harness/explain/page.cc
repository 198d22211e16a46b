#include "harness/explain/page.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "harness/results/html.h"
#include "harness/system/text.h"

namespace bfbench {
namespace {

using Json = nlohmann::json;

constexpr const char* kStyle =
#include "viewer.css.inc"
    ;
constexpr const char* kScript =
#include "viewer.js.inc"
    ;

constexpr const char* kFrame =
    R"(<noscript><p>Stepping through the passes needs JavaScript.</p></noscript>
<nav id="steps" aria-label="Steps"></nav>
<div class="bar">
<button id="previous" aria-label="Previous step">&larr;</button>
<button id="next" aria-label="Next step">&rarr;</button>
<div aria-live="polite"><p id="headline"></p><p id="figures"></p></div>
</div>
<main>
<section><h2 id="source-title">Source</h2>
<div id="source" class="pane" tabindex="0" role="group" aria-labelledby="source-title"></div></section>
<section><h2 id="ir-title"></h2>
<div id="ir" class="pane" tabindex="0" role="group" aria-labelledby="ir-title"></div></section>
<section><h2 id="machine-title"></h2>
<div id="machine" class="pane" tabindex="0" role="group" aria-labelledby="machine-title"></div></section>
</main>
<p id="status" aria-live="polite">Choose a line to see it in every pane.
Keys: &larr; and &rarr; for steps, Tab for panes, &uarr; and &darr; for lines.</p>
<div class="notes">
<section><h2>Changed</h2><p id="rewrites"></p><ul id="made"></ul></section>
<section><h2>Declined</h2><ul id="declined"></ul></section>
</div>
)";

// Runs of commands with their places, and the comments between them.
Json SourceToJson(const Source& source, const std::vector<uint32_t>& commands) {
  const LineIndex lines(source.text);
  Json pieces = Json::array();
  size_t done = 0;
  const auto add_comment_up_to = [&](size_t end) {
    if (end > done) pieces.push_back({{"text", AsUtf8(source.text.substr(done, end - done))}});
  };
  for (size_t index = 0; index < commands.size();) {
    const uint32_t start = commands[index];
    add_comment_up_to(start);
    for (done = start; index < commands.size() && commands[index] == done; ++index) ++done;
    const auto [line, column] = lines.Locate(start);
    pieces.push_back({{"text", source.text.substr(start, done - start)},
                      {"position", start},
                      {"line", line},
                      {"column", column}});
  }
  add_comment_up_to(source.text.size());
  return pieces;
}

// Arrays and not objects, as lines are most of the page.
Json LinesToJson(const LinkedLines& lines) {
  Json rows = Json::array();
  for (const LinkedLine& line : lines) {
    Json row = Json::array({line.source ? Json(*line.source) : Json(), line.text});
    if (line.change != Change::kKept) row.push_back(line.change == Change::kAdded ? "+" : "-");
    rows.push_back(std::move(row));
  }
  return rows;
}

Json NotesToJson(const std::vector<LoopNote>& notes) {
  Json rows = Json::array();
  for (const LoopNote& note : notes) rows.push_back(Json::array({note.source, note.text}));
  return rows;
}

Json StepsToJson(const std::vector<PassStep>& steps) {
  Json list = Json::array();
  for (const PassStep& step : steps) {
    // The viewer takes the IR of an idle pass from the step before.
    const bool repeats = !list.empty() && step.is_idle();
    list.push_back({{"name", step.name},
                    {"summary", step.summary},
                    {"diff", repeats ? Json() : LinesToJson(step.diff)},
                    {"made", NotesToJson(step.made)},
                    {"declined", NotesToJson(step.declined)},
                    {"rewrites", step.rewrites},
                    {"executed", step.ops_executed ? Json(*step.ops_executed) : Json()},
                    {"whyUncounted", step.why_uncounted}});
  }
  return list;
}

}  // namespace

Section SummariseSteps(const Walkthrough& walk) {
  Table table = {
      {{"step", Align::kLeft}, {"ops"}, {"added"}, {"removed"}, {"executed"}, {"", Align::kLeft}}};
  for (const PassStep& step : walk.steps) {
    table.rows.push_back({std::string(step.name), absl::StrCat(step.program.ops.size()),
                          absl::StrCat(step.CountLines(Change::kAdded)),
                          absl::StrCat(step.CountLines(Change::kRemoved)),
                          step.ops_executed ? absl::StrCat(*step.ops_executed) : "-",
                          step.why_uncounted});
    table.anchors.emplace_back(step.name);
  }
  table.DropEmptyColumns();
  return {"Ops after each pass", std::move(table)};
}

std::string WalkthroughPage(const Source& source, const Walkthrough& walk, Cpu cpu,
                            const Section& summary) {
  const Json data = {{"source", SourceToJson(source, walk.commands)},
                     {"steps", StepsToJson(walk.steps)},
                     {"lir", LinesToJson(walk.lir)},
                     {"assembly", LinesToJson(walk.assembly)},
                     {"cpu", kCpuNames[static_cast<int>(cpu)]}};
  // Without a `<`, nothing in the data can end its element.
  return absl::StrCat(StartPage(std::string(source.name) + ", pass by pass", kStyle), kFrame,
                      SectionToHtml(summary), R"(<script id="data" type="application/json">)",
                      absl::StrReplaceAll(data.dump(), {{"<", "\\u003c"}}), "</script>\n<script>\n",
                      kScript, "</script>\n");
}

}  // namespace bfbench
