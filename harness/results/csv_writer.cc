#include <cerrno>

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

}  // namespace

absl::StatusOr<CsvWriter> CsvWriter::Create(const std::filesystem::path& path, bool overwrite) {
  File file(std::fopen(path.c_str(), overwrite ? "we" : "wxe"), std::fclose);
  if (file == nullptr && errno == EEXIST) {
    return absl::AlreadyExistsError(path.string() + " exists; --overwrite replaces it");
  }
  if (file == nullptr) return absl::ErrnoToStatus(errno, "cannot create " + path.string());

  CsvWriter writer(path, std::move(file));
  std::vector<std::string> names;
  for (const Column& column : Columns()) names.emplace_back(column.name);
  if (absl::Status status = writer.WriteRow(names); !status.ok()) return status;
  return writer;
}

absl::Status CsvWriter::Write(const Sample& sample) {
  std::vector<std::string> fields;
  for (const Column& column : Columns()) fields.push_back(column.format(sample));
  return WriteRow(fields);
}

absl::Status CsvWriter::WriteRow(const std::vector<std::string>& fields) {
  const std::string row = absl::StrJoin(fields, ",", AppendField) + "\r\n";
  if (std::fwrite(row.data(), 1, row.size(), file_.get()) != row.size() ||
      std::fflush(file_.get()) != 0) {
    return absl::ErrnoToStatus(errno, "cannot write " + path_.string());
  }
  return absl::OkStatus();
}

}  // namespace bfbench
