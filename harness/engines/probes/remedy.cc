#include "harness/engines/probes/remedy.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "harness/engines/probes/examiner.h"

namespace bfbench {
namespace {

// Two outputs that no banner is likely to hold, and that end on different values.
constexpr std::array<std::string_view, 2> kWords = {"QZJ", "KXVW"};

struct Remedy {
  EngineSpec spec;
  std::vector<std::string> lines = {};
};

std::string ProgramFor(std::string_view word) {
  std::string code;
  int cell = 0;
  for (const char letter : word) code += Add(letter - std::exchange(cell, letter)) + ".";
  return code;
}

std::string TomlLine(const std::string& key, std::string_view text) {
  std::string quoted;
  for (const char byte : text) {
    if (byte == '\n') {
      quoted += "\\n";
    } else if (static_cast<uint8_t>(byte) < ' ' || byte == '\x7f') {
      absl::StrAppendFormat(&quoted, "\\u%04x", byte);
    } else {
      absl::StrAppend(&quoted, byte == '"' || byte == '\\' ? "\\" : "", std::string(1, byte));
    }
  }
  return absl::StrCat(key, " = \"", quoted, "\"");
}

// The command that names the program, with `replacement` where {file} was.
Remedy Delivered(EngineSpec spec, Delivery delivery, const char* replacement) {
  const bool builds = !spec.build.empty();
  CommandTemplate& command = builds ? spec.build : spec.run;
  const std::string text = absl::StrReplaceAll(command.text(), {{" {file}", replacement}});
  command = CommandTemplate::Parse(text).value_or(command);
  spec.delivery = delivery;
  return {std::move(spec),
          {TomlLine("program", kDeliveryNames[static_cast<int>(delivery)]),
           TomlLine(builds ? "build" : "run", text)}};
}

// The ways in which the program might have to arrive, starting with the present one.
std::vector<Remedy> Deliveries(const EngineSpec& spec) {
  std::vector<Remedy> remedies = {{spec}};
  for (const char* extension : {".bf", ".brainfuck"}) {
    remedies.push_back({spec, {TomlLine("extension", extension)}});
    remedies.back().spec.extension = extension;
  }
  if (spec.here != "." && spec.surroundings.folder.empty()) {
    remedies.push_back({spec, {TomlLine("cwd", "{here}")}});
    remedies.back().spec.surroundings.folder = "{here}";
  }
  remedies.push_back(Delivered(spec, Delivery::kArgument, " {source}"));
  for (const char* separator : {"!", "\n"}) {
    remedies.push_back(Delivered(spec, Delivery::kStdin, ""));
    remedies.back().spec.separator = separator;
    if (separator != EngineSpec().separator) {
      remedies.back().lines.push_back(TomlLine("separator", separator));
    }
  }
  return remedies;
}

// Numbers are left out of both, as they tend to be times and sizes.
std::string EndOfBanner(const std::string& one, const std::string& other) {
  const auto differs = std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first;
  std::string shared(differs.base(), one.end());
  const std::string wordy = shared.substr(shared.find_last_of("0123456789") + 1);
  return !wordy.empty() && one.find(wordy) + wordy.size() == one.size() ? wordy : shared;
}

std::string StartOfFooter(const std::string& one, const std::string& other) {
  std::string shared(one.begin(), std::ranges::mismatch(one, other).in1);
  const std::string wordy = shared.substr(0, shared.find_first_of("0123456789"));
  return !wordy.empty() && one.rfind(wordy) == 0 ? wordy : shared;
}

// Adds what it takes to get at the output, if the program arrives at all.
bool Frame(const Engine& engine, int cell_bits, double timeout_seconds, Remedy& remedy) {
  EngineSpec& spec = remedy.spec;
  EngineSpec lenient = spec;
  lenient.exit_status.reset();
  lenient.output_after = lenient.output_before = "";
  const Engine unframed = engine.With(lenient);
  Examiner examiner(unframed, cell_bits, timeout_seconds);

  std::vector<std::string> banners, footers;
  std::vector<std::optional<int>> statuses;
  for (const std::string_view word : kWords) {
    const EngineAttempt attempt = examiner.Run({ProgramFor(word)});
    const size_t start = attempt.output.find(word);
    if (!attempt.halted() || start == std::string::npos) return false;
    banners.push_back(attempt.output.substr(0, start));
    footers.push_back(attempt.output.substr(start + word.size()));
    statuses.push_back(attempt.exit_status);
  }
  const auto frame = [&](const char* key, std::string& setting, const std::string& text) {
    if (std::exchange(setting, text) != text) remedy.lines.push_back(TomlLine(key, text));
  };
  frame("output_after", spec.output_after, EndOfBanner(banners[0], banners[1]));
  frame("output_before", spec.output_before, StartOfFooter(footers[0], footers[1]));
  if (spec.exit_status && (statuses[0] != spec.exit_status || statuses[1] != spec.exit_status)) {
    spec.exit_status = statuses[0] == statuses[1] ? statuses[0] : std::nullopt;
    remedy.lines.push_back(spec.exit_status ? absl::StrCat("exit_status = ", *spec.exit_status)
                                            : TomlLine("exit_status", "any"));
  }
  return true;
}

}  // namespace

std::string FindRemedy(const Engine& engine, int cell_bits, double timeout_seconds) {
  for (Remedy& remedy : Deliveries(engine.spec())) {
    if (!Frame(engine, cell_bits, timeout_seconds, remedy)) continue;
    const Engine mended = engine.With(remedy.spec);
    if (Examiner(mended, cell_bits, timeout_seconds).Prints(ProgramFor("A"), "", "A")) {
      if (remedy.lines.empty()) return "; it did print \"A\" on another try";
      return "; it works with this in an engines file: " + absl::StrJoin(remedy.lines, " and ");
    }
  }
  return "";
}

}  // namespace bfbench
