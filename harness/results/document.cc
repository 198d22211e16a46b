#include "harness/results/document.h"

#include <algorithm>
#include <array>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "harness/system/text.h"

namespace bfbench {
namespace {

using Row = std::vector<std::string>;
using Escape = std::string (*)(std::string_view);

std::string WithoutMarkup(std::string_view text) {
  std::string shown;
  for (const char byte : Printable(text)) {
    if (std::string_view("\\`*_[]<>|&~$#").find(byte) != std::string_view::npos) shown += '\\';
    shown += byte;
  }
  return shown;
}

size_t CountCharacters(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

// The headings and then the rows, escaped, with every cell as wide as its column.
std::vector<Row> PaddedRows(const Table& table, Escape escape) {
  std::vector<Row> rows(1);
  for (const TableColumn& column : table.columns) rows[0].push_back(column.heading);
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  for (Row& row : rows) row.resize(table.columns.size());
  for (size_t i = 0; i < table.columns.size(); ++i) {
    size_t width = 2;  // The least that Markdown's rule can be.
    for (Row& row : rows) {
      row[i] = escape(row[i]);
      width = std::max(width, CountCharacters(row[i]));
    }
    for (Row& row : rows) {
      row[i].insert(table.columns[i].align == Align::kLeft ? row[i].size() : 0,
                    width - CountCharacters(row[i]), ' ');
    }
  }
  return rows;
}

void AppendText(std::string* text, const Section& section) {
  absl::StrAppend(text, Printable(section.heading), "\n");
  if (!section.table.rows.empty()) {
    for (const Row& row : PaddedRows(section.table, Printable)) {
      absl::StrAppend(text, "  ", absl::StripTrailingAsciiWhitespace(absl::StrJoin(row, "  ")),
                      "\n");
    }
  }
  for (const std::string& note : section.notes) {
    absl::StrAppend(text, "  ", Printable(note), "\n");
  }
}

void AppendMarkdown(std::string* text, const Section& section) {
  absl::StrAppend(text, "### ", WithoutMarkup(section.heading), "\n");
  if (!section.table.rows.empty()) {
    std::vector<Row> rows = PaddedRows(section.table, WithoutMarkup);
    Row rule;
    for (const TableColumn& column : section.table.columns) {
      rule.emplace_back(CountCharacters(rows[0][rule.size()]), '-');
      if (column.align == Align::kRight) rule.back().back() = ':';
    }
    rows.insert(rows.begin() + 1, rule);
    *text += "\n";
    for (const Row& row : rows) absl::StrAppend(text, "| ", absl::StrJoin(row, " | "), " |\n");
  }
  if (!section.notes.empty()) *text += "\n";
  for (const std::string& note : section.notes) {
    absl::StrAppend(text, "- ", WithoutMarkup(note), "\n");
  }
}

std::string ThreeDigits(double value) {
  return absl::StrFormat("%.*f",
                         value < 0.1     ? 3
                         : value < 9.995 ? 2
                         : value < 99.95 ? 1
                                         : 0,
                         value);
}

// In the largest unit that leaves at least 1. The first unit counts whole things.
std::string Scaled(double value, double step, std::span<const char* const> units) {
  size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < units.size(); ++unit) value /= step;
  return (unit == 0 ? absl::StrFormat("%.0f", value) : ThreeDigits(value)) + units[unit];
}

}  // namespace

void Table::DropEmptyColumns() {
  for (Row& row : rows) row.resize(columns.size());
  for (auto i = std::ssize(columns) - 1; i >= 0; --i) {
    if (!std::ranges::all_of(rows, [&](const Row& row) { return row[i].empty(); })) continue;
    columns.erase(columns.begin() + i);
    for (Row& row : rows) row.erase(row.begin() + i);
  }
}

std::string ToText(const Document& document) { return absl::StrJoin(document, "\n", AppendText); }

std::string ToMarkdown(const Document& document) {
  return absl::StrJoin(document, "\n", AppendMarkdown);
}

std::string FormatDuration(double nanoseconds) {
  return Scaled(nanoseconds, 1000, std::array{" ns", " µs", " ms", " s"});
}

std::string FormatCount(double count) {
  return Scaled(count, 1000, std::array{"", " k", " M", " G", " T", " P", " E"});
}

std::string FormatBytes(double bytes) {
  return Scaled(bytes, 1024, std::array{" B", " KiB", " MiB", " GiB"});
}

std::string FormatRatio(double ratio) {
  return (ratio < 0.01 ? absl::StrFormat("%.2g", ratio) : ThreeDigits(ratio)) + "x";
}

std::string FormatChange(double ratio) { return absl::StrFormat("%+.1f%%", 100 * (ratio - 1)); }

std::string Abridged(std::vector<std::string> names) {
  constexpr size_t kMost = 6;
  if (names.size() > kMost) {
    names[kMost - 1] = absl::StrCat(names.size() - kMost + 1, " more");
    names.resize(kMost);
  }
  if (names.size() < 2) return absl::StrJoin(names, "");
  return absl::StrJoin(names.begin(), names.end() - 1, ", ") + " and " + names.back();
}

std::string Counted(uint64_t count, const std::string& noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

}  // namespace bfbench
