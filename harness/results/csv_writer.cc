#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "harness/results/columns.h"
#include "harness/results/csv.h"

namespace bfbench {
namespace {

// Also quotes what another locale's separator would split, or a reader would trim.
void AppendField(std::string* row, const std::string& field) {
  if (field.find_first_of("\",;\t\r\n") == field.npos && !field.ends_with(' ')) {
    row->append(field);
  } else {
    absl::StrAppend(row, "\"", absl::StrReplaceAll(field, {{"\"", "\"\""}}), "\"");
  }
}

std::string Row(const std::vector<std::string>& fields) {
  return absl::StrJoin(fields, ",", AppendField) + "\r\n";
}

}  // namespace

absl::Status CsvWriter::Write(const Sample& sample) {
  std::vector<std::string> names;
  std::vector<std::string> fields;
  for (const Column& column : Columns()) {
    names.emplace_back(column.name);
    fields.push_back(column.format(sample));
  }
  const std::string rows = (std::exchange(has_header_, true) ? "" : Row(names)) + Row(fields);
  return file_.replaces_a_file() ? file_.Append(rows) : file_.Write(rows);
}

}  // namespace bfbench
