#include <csv.h>

#include <algorithm>
#include <functional>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "harness/results/columns.h"
#include "harness/results/csv.h"
#include "harness/system/files.h"
#include "harness/system/status_macros.h"
#include "harness/system/text.h"

namespace bfbench {
namespace {

using Row = std::vector<std::string>;

const Column* FindColumn(const std::string& heading) {
  const std::string name = absl::StrReplaceAll(
      absl::AsciiStrToLower(absl::StripAsciiWhitespace(heading)), {{" ", "_"}, {"-", "_"}});
  const auto found = std::ranges::find(Columns(), name, &Column::name);
  return found == Columns().end() ? nullptr : &*found;
}

// Most of what a header holds are column names.
bool IsHeader(const Row& row) {
  return std::ranges::count_if(row, FindColumn) * 2 > std::ssize(row) - std::ranges::count(row, "");
}

// Turns rows into samples. Whatever comes before the header, such as a title, is passed over.
class SampleCollector {
 public:
  explicit SampleCollector(std::string name) : file_{std::move(name), {}} {}

  bool has_header() const { return !header_.empty(); }
  const absl::Status& status() const { return status_; }
  ResultsFile& file() { return file_; }

  // A last row that has no line ending and makes no sense was cut off, unless it swallowed others.
  void Add(const Row& row, bool has_line_ending) {
    ++row_number_;
    if (!status_.ok() || std::ranges::all_of(row, &std::string::empty)) return;
    absl::Status status = has_header() ? AddSample(row) : absl::OkStatus();
    if (!status.ok() && !has_line_ending && row.back().find_first_of("\r\n") != std::string::npos) {
      status = absl::InvalidArgumentError("a quote is never closed");
    } else if (!status.ok() && !has_line_ending) {
      file_.warnings.push_back(
          absl::StrCat(Place(), "left out, as it is cut off: ", status.message()));
      return;
    }
    // Files that were joined have a header each.
    if ((!has_header() || !status.ok()) && IsHeader(row)) status = SetHeader(row);
    if (!status.ok()) status_ = absl::InvalidArgumentError(absl::StrCat(Place(), status.message()));
  }

 private:
  std::string Place() const { return absl::StrCat(file_.name, ": row ", row_number_, ": "); }

  absl::Status SetHeader(const Row& row) {
    header_.clear();
    for (const std::string& heading : row) header_.push_back(FindColumn(heading));
    while (header_.back() == nullptr && row[header_.size() - 1].empty()) header_.pop_back();
    for (const Column& column : Columns()) {
      const auto count = std::ranges::count(header_, &column);
      if (count > 1 || (count == 0 && column.required)) {
        return absl::InvalidArgumentError(absl::StrCat("the header has ",
                                                       count == 0 ? "no" : "more than one",
                                                       " column ", std::string(column.name)));
      }
    }
    return absl::OkStatus();
  }

  absl::Status AddSample(const Row& row) {
    if (row.size() < header_.size() || !std::all_of(row.begin() + std::ssize(header_), row.end(),
                                                    std::mem_fn(&std::string::empty))) {
      return absl::InvalidArgumentError(
          absl::StrCat(row.size(), " fields where the header has ", header_.size()));
    }
    Sample sample;
    for (size_t i = 0; i < header_.size(); ++i) {
      if (header_[i] == nullptr) continue;
      absl::Status status = header_[i]->parse(AsUtf8(row[i]), sample);
      status.Update(CheckSpelling(row, i));
      if (!status.ok()) {
        return absl::InvalidArgumentError(absl::StrCat(std::string(header_[i]->name), " is \"",
                                                       Printable(row[i].substr(0, 60)),
                                                       "\" but should be ", status.message()));
      }
    }
    if (absl::Status status = CheckSense(sample); !status.ok()) return status;
    file_.samples.push_back(std::move(sample));
    return absl::OkStatus();
  }

  // Samples are grouped by their names, so a name that an editor has changed unseen would split a
  // group or rename it.
  absl::Status CheckSpelling(const Row& row, size_t index) {
    const std::string& field = row[index];
    if (!IsUtf8(field)) {
      constexpr const char* kRemedy = "UTF-8 (save the file as CSV in UTF-8, not as Windows-1252)";
      // Version 1 wrote a file's name byte for byte.
      const auto version = std::ranges::find(header_, &Columns().front()) - header_.begin();
      if (row[version] != "1") return absl::InvalidArgumentError(kRemedy);
      if (!std::exchange(has_stray_bytes_, true)) {
        file_.warnings.push_back(absl::StrCat(Place(), "bytes are spelt out in \"",
                                              Printable(field), "\", which is not ", kRemedy));
      }
    }
    if (!header_[index]->is_name) return absl::OkStatus();
    constexpr const char* kNoBreakSpace = "\u00a0";
    std::string plain = absl::StrReplaceAll(field, {{kNoBreakSpace, " "}});
    absl::StripAsciiWhitespace(&plain);
    const auto& [spelling, first_row] =
        spellings_.try_emplace({header_[index], plain}, field, row_number_).first->second;
    if (spelling == field || !absl::StrContains(spelling + field, kNoBreakSpace)) {
      return absl::OkStatus();
    }
    return absl::InvalidArgumentError(
        absl::StrCat("as in row ", first_row, ", from which it differs by a no-break space"));
  }

  static absl::Status CheckSense(const Sample& sample) {
    if (sample.program.empty()) return absl::InvalidArgumentError("program is empty");
    if (sample.backend.empty()) return absl::InvalidArgumentError("backend is empty");
    if (sample.status != SampleStatus::kOk) return absl::OkStatus();
    if (sample.total_ns.value_or(0) == 0) {
      return absl::InvalidArgumentError("the status is ok but total_ns holds no time");
    }
    if (sample.total_ns < std::max(sample.prepare_ns, sample.run_ns)) {
      return absl::InvalidArgumentError("total_ns is less than prepare_ns or run_ns");
    }
    return absl::OkStatus();
  }

  ResultsFile file_;
  std::vector<const Column*> header_;  // Null for a column that somebody added.
  size_t row_number_ = 0;
  bool has_stray_bytes_ = false;
  // For each column and name, with plain spaces: how it was first spelt, and in which row.
  std::map<std::pair<const Column*, std::string>, std::pair<std::string, size_t>> spellings_;
  absl::Status status_;
};

void SplitRows(std::string_view text, char separator, SampleCollector& collector) {
  struct State {
    SampleCollector& collector;
    Row row = {};
    int last_ending = 0;
  } state{collector};
  const auto on_field = [](void* bytes, size_t size, void* data) {
    static_cast<State*>(data)->row.emplace_back(static_cast<const char*>(bytes), size);
  };
  const auto on_row = [](int ending, void* data) {
    State& self = *static_cast<State*>(data);
    // Empty rows are reported so that rows are numbered as an editor shows them; CRLF comes twice.
    const bool second_half = self.row.empty() && self.last_ending == CSV_CR && ending == CSV_LF;
    if (!second_half) self.collector.Add(self.row, ending != -1);
    self.last_ending = ending;
    self.row.clear();
  };
  csv_parser parser;
  csv_init(&parser, CSV_REPALL_NL | CSV_APPEND_NULL);
  csv_set_delim(&parser, separator);
  csv_set_blk_size(&parser, text.size() + 2);  // It would grow a long field by small steps.
  csv_parse(&parser, text.data(), text.size(), on_field, on_row, &state);
  csv_fini(&parser, on_field, on_row, &state);
  csv_free(&parser);
}

}  // namespace

absl::StatusOr<ResultsFile> ParseResults(const std::string& name, std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    return absl::InvalidArgumentError(name + ": this is UTF-16; save it as CSV in UTF-8");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  for (const char separator : {',', ';', '\t', '|'}) {
    SampleCollector collector(name);
    SplitRows(text, separator, collector);
    if (!collector.status().ok()) return collector.status();
    if (collector.has_header()) return std::move(collector.file());
  }
  return absl::InvalidArgumentError(
      name + (text.empty() ? ": the file is empty"
                           : ": not a results file: no CSV header names format_version, program, "
                             "backend and the other columns"));
}

absl::StatusOr<ResultsFile> ReadResults(const std::filesystem::path& path) {
  constexpr size_t kMaxBytes = size_t{1} << 30;
  BFBENCH_ASSIGN_OR_RETURN(const Bytes text, ReadFile(path, kMaxBytes));
  return ParseResults(path.string(), text.view());
}

}  // namespace bfbench
