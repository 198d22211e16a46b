// Headings, notes and tables, apart from how they are shown.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bfbench {

enum class Align { kLeft, kRight };

struct TableColumn {
  std::string heading;
  Align align = Align::kRight;
};

struct Table {
  std::vector<TableColumn> columns;
  std::vector<std::vector<std::string>> rows = {};  // A row may stop short.
  // Either empty, or for each row the id of the place on a page that its first cell links to.
  std::vector<std::string> anchors = {};

  // So that a table needs no case for each thing that may not have been measured.
  void DropEmptyColumns();
};

// All of its text is plain, and stays so in every rendering.
struct Section {
  std::string heading;
  Table table = {};
  std::vector<std::string> notes = {};
};

using Document = std::vector<Section>;

// A page opens with its conclusion. A terminal ends with it, where it stays in sight.
enum class Medium { kTerminal, kPage };

std::string ToText(const Document& document);
std::string ToMarkdown(const Document& document);

// Three significant digits and a unit, as in "1.25 ms", "40.0 G", "3.50 MiB" and "12.5x".
std::string FormatDuration(double nanoseconds);
std::string FormatCount(double count);
std::string FormatBytes(double bytes);
std::string FormatRatio(double ratio);

// A ratio of 1.031 as "+3.1%".
std::string FormatChange(double ratio);

// As in "a, b and c", or "a, b, c, d, e and 7 more".
std::string Abridged(std::vector<std::string> names);

// As in "1 program" and "2 programs".
std::string Counted(uint64_t count, const std::string& noun);

}  // namespace bfbench
