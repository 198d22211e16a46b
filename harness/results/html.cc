#include "harness/results/html.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "harness/system/output_file.h"
#include "harness/system/text.h"

namespace bfbench {
namespace {

constexpr const char* kStyle = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1a1a1a; background: white;
       max-width: 1100px; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }
h2 { font-size: 1.15em; margin-top: 1.8em }
figure, .table { margin: 1em 0; overflow-x: auto }
svg { width: 100%; min-width: 760px; height: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: .15em .7em; text-align: left }
th { border-bottom: 1px solid #555 }
tbody tr:nth-child(even) { background: #f4f4f4 }
.number { text-align: right }
nav { display: flex; flex-wrap: wrap; gap: .3em 1.1em; margin: 1em 0; padding: .5em 0;
      border: solid #ddd; border-width: 1px 0 }
a { color: #0062a0 }
.lead h2 { margin-top: 1em }
.lead ul { list-style: none; padding: 0; color: #555 }
.lead li:first-child { font-size: 1.25em; color: #1a1a1a; margin-bottom: .4em }
.headline svg { min-width: 0; max-width: 680px }
@media (max-width: 600px) {
  body { margin-top: 1em; font-size: 14px }
  h1 { font-size: 1.5em }
  th, td { padding: .15em .4em }
}
)";

std::string Element(const char* tag, std::string_view text, const char* attributes = "") {
  return absl::StrCat("<", tag, attributes, ">", EscapeHtml(Printable(text)), "</", tag, ">");
}

std::string TableToHtml(const Table& table) {
  const auto attributes = [](const TableColumn& column) {
    return column.align == Align::kRight ? " class=\"number\"" : "";
  };
  std::string html = "<div class=\"table\"><table><thead><tr>";
  for (const TableColumn& column : table.columns) {
    html += Element("th", column.heading, attributes(column));
  }
  html += "</tr></thead><tbody>\n";
  for (size_t number = 0; number < table.rows.size(); ++number) {
    const std::vector<std::string>& row = table.rows[number];
    html += "<tr>";
    for (size_t i = 0; i < row.size(); ++i) {
      if (i == 0 && !table.anchors.empty()) {
        const std::string link = absl::StrCat(" href=\"#", EscapeHtml(table.anchors[number]), "\"");
        absl::StrAppend(&html, "<td>", Element("a", row[i], link.c_str()), "</td>");
      } else {
        html += Element("td", row[i], attributes(table.columns[i]));
      }
    }
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

}  // namespace

std::string EscapeHtml(std::string_view text) {
  return absl::StrReplaceAll({text.data(), text.size()},
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string StartPage(std::string_view title, const std::string& style) {
  return absl::StrCat("<!DOCTYPE html>\n<!-- ", std::string(kGeneratedMark),
                      " -->\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
                      Element("title", title), "\n<style>", kStyle, style, "</style>\n",
                      Element("h1", title), "\n");
}

std::string SectionToHtml(const Section& section) {
  std::string html = Element("h2", section.heading) + "\n";
  if (!section.table.rows.empty()) html += TableToHtml(section.table);
  if (section.notes.empty()) return html;
  html += "<ul>";
  for (const std::string& note : section.notes) html += Element("li", note);
  return html + "</ul>\n";
}

}  // namespace bfbench
