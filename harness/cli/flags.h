// What a command accepts, as plain data. Both argument parsers, the help and the manual read it.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace bfbench {

struct Flag {
  std::string_view name;         // With its dashes.
  std::string_view placeholder;  // Stands for the value in the help. Empty for a switch.
  std::string_view help;
  // Called for each use, in order. The parser puts the flag's name before an error's message.
  std::function<absl::Status(std::string_view value)> set;
};

// The arguments that are not flags.
struct Operands {
  static constexpr size_t kAny = std::numeric_limits<size_t>::max();

  std::string_view name;
  std::string_view help;
  size_t min = 0;
  size_t max = 0;
  std::vector<std::string>* values = nullptr;
};

// Such as "FILE" or "[PATH...]".
std::string Synopsis(const Operands& operands);

absl::StatusOr<uint64_t> ParseCount(std::string_view text, uint64_t min, uint64_t max);
// Finite, and not negative.
absl::StatusOr<double> ParseAmount(std::string_view text);

// Splits at commas.
std::vector<std::string_view> SplitList(std::string_view list);

// Keeps the views that it is given, so they are literals. A target's value is the flag's default.
class Flags {
 public:
  void Add(Flag flag) { flags_.push_back(std::move(flag)); }
  void Add(const Operands& operands) { operands_ = operands; }

  void Switch(std::string_view name, std::string_view help, bool& target);
  void Text(std::string_view name, std::string_view placeholder, std::string_view help,
            std::string& target);

  // For a `parse` that takes the text and returns an absl::StatusOr of what `target` can be given.
  template <typename Target, typename Parse>
  void Parsed(std::string_view name, std::string_view placeholder, std::string_view help,
              Target& target, Parse parse) {
    Add({name, placeholder, help, [&target, parse](std::string_view text) {
           auto value = parse(text);
           if (!value.ok()) return value.status();
           target = *std::move(value);
           return absl::OkStatus();
         }});
  }

  // `target` is an integer, or an optional one, that can hold `max`.
  template <typename Target>
  void Count(std::string_view name, std::string_view help, Target& target, uint64_t min,
             uint64_t max) {
    Parsed(name, "N", help, target,
           [min, max](std::string_view text) { return ParseCount(text, min, max); });
  }

  std::span<const Flag> flags() const { return flags_; }
  const Operands& operands() const { return operands_; }

 private:
  std::vector<Flag> flags_;
  Operands operands_;
};

}  // namespace bfbench
