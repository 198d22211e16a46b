#include "harness/results/columns.h"

#include <algorithm>
#include <charconv>
#include <concepts>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "harness/corpus/names.h"
#include "harness/system/text.h"

namespace bfbench {
namespace {

// A spreadsheet runs a field that starts like a formula, unless an apostrophe comes first. Looking
// past apostrophes makes the escape reversible.
bool NeedsApostrophe(std::string_view text) {
  const size_t first = text.find_first_not_of('\'');
  return first != text.npos && std::string_view("=+-@ \t\r\n").find(text[first]) != text.npos;
}

std::string Format(const std::string& text) {
  return (NeedsApostrophe(text) ? "'" : "") + AsUtf8(text);
}

absl::Status Parse(std::string_view field, std::string& text) {
  text = field.substr(field.starts_with('\'') && NeedsApostrophe(field) ? 1 : 0);
  return absl::OkStatus();
}

std::string Format(std::integral auto number) { return absl::StrCat(number); }

// Spreadsheets write a large number as 1.23457E+11. Gives plain digits for that form, unless it has
// been rounded to fewer than those six, which would show in a report.
std::string WithoutExponent(std::string_view field) {
  constexpr int kEnoughDigits = 6;
  const size_t mark = field.find_first_of("Ee");
  int exponent = 0;
  if (mark == field.npos || !absl::SimpleAtoi(std::string(field.substr(mark + 1)), &exponent) ||
      exponent > 20 || (mark != 1 && field.find_first_of(".,") != 1)) {
    return std::string(field);
  }
  std::string digits(field.substr(0, mark));
  digits.erase(1, 1);
  const int whole = exponent + 1;
  if (whole < 1 || std::ssize(digits) < std::min(whole, kEnoughDigits) ||
      digits.find_first_not_of('0', whole) != digits.npos) {
    return std::string(field);
  }
  digits.resize(whole, '0');
  return digits;
}

absl::Status Parse(std::string_view text, std::integral auto& number) {
  const std::string plain = WithoutExponent(text);
  const std::string_view field = plain;
  const auto [stop, error] = std::from_chars(field.begin(), field.end(), number);
  // Three zeros could be a group of thousands.
  constexpr std::array<std::string_view, 5> kNoFraction = {"", ".0", ".00", ",0", ",00"};
  const std::string_view rest(stop, field.end());
  if (error == std::errc() && field[0] != '-' && std::ranges::count(kNoFraction, rest) != 0) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      "a whole number in plain digits (in a spreadsheet, give the column the number format 0)");
}

std::span<const std::string_view> Names(EofRule /*tag*/) { return kEofNames; }
std::span<const std::string_view> Names(SampleStatus /*tag*/) { return kSampleStatusNames; }
std::span<const std::string_view> Names(Measured /*tag*/) { return kMeasuredNames; }

template <typename T>
concept Enum = std::is_enum_v<T>;

std::string Format(Enum auto value) { return std::string(Names(value)[static_cast<int>(value)]); }

template <Enum Value>
absl::Status Parse(std::string_view field, Value& value) {
  const std::span<const std::string_view> names = Names(value);
  const auto found = std::ranges::find(names, absl::AsciiStrToLower({field.data(), field.size()}));
  if (found == names.end()) return absl::InvalidArgumentError(ListChoices(names));
  value = static_cast<Value>(found - names.begin());
  return absl::OkStatus();
}

template <typename T>
std::string Format(const std::optional<T>& value) {
  return value ? Format(*value) : "";
}

template <typename T>
absl::Status Parse(std::string_view field, std::optional<T>& value) {
  return field.empty() ? absl::OkStatus() : Parse(field, value.emplace());
}

constexpr bool kRequired = true;

template <auto kMember>
constexpr Column Field(std::string_view name, bool required = false) {
  return {name, required, [](const Sample& sample) { return Format(sample.*kMember); },
          [](std::string_view field, Sample& sample) { return Parse(field, sample.*kMember); }};
}

template <auto kMember>
constexpr Column RunField(std::string_view name) {
  return {name, false, [](const Sample& sample) { return Format(sample.run.*kMember); },
          [](std::string_view field, Sample& sample) { return Parse(field, sample.run.*kMember); }};
}

template <auto kMember>
constexpr Column TimeField(std::string_view name, bool required = kRequired) {
  Column column = Field<kMember>(name, required);
  column.format = [](const Sample& sample) {
    return sample.status == SampleStatus::kOk ? Format(sample.*kMember) : "";
  };
  return column;
}

constexpr Column Naming(Column column) {
  column.is_name = true;
  return column;
}

absl::Status CheckVersion(std::string_view field, Sample& /*sample*/) {
  int version = 0;
  if (Parse(field, version).ok() && version >= 1 && version <= kFormatVersion)
    return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("1 to ", kFormatVersion,
                   version > kFormatVersion ? " (this file needs a newer bfbench)" : ""));
}

constexpr std::array kColumns = {
    Column{"format_version", kRequired, [](const Sample&) { return Format(kFormatVersion); },
           CheckVersion},
    Naming(Field<&Sample::program>("program", kRequired)),
    Naming(Field<&Sample::backend>("backend", kRequired)),
    Field<&Sample::opt_level>("opt_level", kRequired),
    Field<&Sample::cell_bits>("cell_bits", kRequired),
    Field<&Sample::eof>("eof", kRequired),
    Field<&Sample::repetition>("repetition", kRequired),
    Field<&Sample::status>("status", kRequired),
    TimeField<&Sample::prepare_ns>("prepare_ns"),
    TimeField<&Sample::run_ns>("run_ns"),
    TimeField<&Sample::total_ns>("total_ns"),
    Naming(Field<&Sample::pass_off>("pass_off")),
    Field<&Sample::commands>("commands"),
    Field<&Sample::peak_memory_bytes>("peak_memory_bytes"),
    Field<&Sample::instructions>("instructions"),
    Field<&Sample::cycles>("cycles"),
    Field<&Sample::branch_misses>("branch_misses"),
    Field<&Sample::detail>("detail"),
    Naming(Field<&Sample::program_hash>("program_hash")),
    Naming(RunField<&RunIdentity::id>("run_id")),
    Naming(RunField<&RunIdentity::machine>("machine")),
    Naming(RunField<&RunIdentity::compiler>("compiler")),
    Naming(RunField<&RunIdentity::build>("build")),
    // From version 2 on.
    Field<&Sample::round>("round"),
    TimeField<&Sample::cpu_ns>("cpu_ns", !kRequired),
    Field<&Sample::ops>("ops"),
    Naming(Field<&Sample::pass_on>("pass_on")),
    Naming(Field<&Sample::size>("size")),
    Field<&Sample::expectation>("expectation"),
    Field<&Sample::startup_ns>("startup_ns"),
    Field<&Sample::command>("command"),
    Field<&Sample::dialect>("dialect"),
    RunField<&RunIdentity::invocation>("invocation"),
    RunField<&RunIdentity::huge_pages>("huge_pages"),
    RunField<&RunIdentity::warnings>("warnings"),
    // Last, because no part of its value is a value: a row cut off anywhere shows it.
    Field<&Sample::measured>("measured"),
};

}  // namespace

std::span<const Column> Columns() { return kColumns; }

}  // namespace bfbench
