#include "harness/cli/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "harness/corpus/bundled.h"
#include "harness/corpus/names.h"
#include "harness/system/build_info.h"
#include "harness/system/console.h"

namespace bfbench {
namespace {

constexpr std::array kCommands = {
#define BFBENCH_COMMAND(command) &(command),
    BFBENCH_COMMANDS(BFBENCH_COMMAND)
#undef BFBENCH_COMMAND
};

// A `#!` line passes all that follows the interpreter's path as one argument.
void SplitScriptArguments(std::vector<std::string>& arguments) {
  if (arguments.size() < 2 || !arguments[0].starts_with(std::string(kRunCommand.name) + ' '))
    return;
  const std::vector<std::string> words =
      absl::StrSplit(arguments[0], absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
  arguments.insert(arguments.erase(arguments.begin()), words.begin(), words.end());
}

// Removes the command's name from the arguments.
const CommandInfo& TakeCommand(std::vector<std::string>& arguments) {
  for (const CommandInfo* info : kCommands) {
    if (!arguments.empty() && !info->name.empty() && arguments[0] == info->name) {
      arguments.erase(arguments.begin());
      return *info;
    }
  }
  return *kCommands[0];
}

// The main command would take a misspelt command for a program, and say only that it is missing.
absl::Status RejectUnknownCommand(const std::vector<std::string>& arguments) {
  std::error_code ignored;
  if (arguments.empty() || !std::ranges::all_of(arguments[0], absl::ascii_islower) ||
      std::filesystem::exists(arguments[0], ignored) || FindBundled(arguments[0])) {
    return absl::OkStatus();
  }
  std::vector<std::string> names(kCommands.size());
  std::ranges::transform(kCommands, names.begin(), &CommandInfo::name);
  for (const auto& file : std::filesystem::directory_iterator(BenchFolder(), ignored)) {
    names.push_back(file.path().stem());
  }
  return absl::NotFoundError(
      "no command, program or folder is named '" + arguments[0] + "'" +
      SuggestNearest(std::vector<std::string_view>(names.begin(), names.end()), arguments[0]));
}

std::string Footer(const CommandInfo& info) {
  std::string footer;
  if (&info == kCommands[0]) {
    footer = "Commands, each with its own --help:\n";
    for (const CommandInfo* other : Commands().subspan(1)) {
      absl::StrAppendFormat(&footer, "  %-10s%s\n", std::string(other->name),
                            std::string(other->summary));
    }
    footer += '\n';
  }
  return footer + "Examples:\n  " +
         absl::StrReplaceAll(std::string(info.examples), {{"\n", "\n  "}});
}

void AddFlag(CLI::App& app, const Flag& flag) {
  const std::string name(flag.name);
  const std::string help(flag.help);
  const auto set = [&flag, name](const std::string& value) {
    if (const absl::Status status = flag.set(value); !status.ok()) {
      throw CLI::ValidationError(name, std::string(status.message()));
    }
  };
  if (flag.placeholder.empty()) {
    app.add_flag_callback(
           name, [set] { set(""); }, help)
        ->disable_flag_override();
    return;
  }
  const auto set_each = [set](const CLI::results_t& values) {
    std::ranges::for_each(values, set);
    return true;
  };
  app.add_option(name, set_each, help)
      ->type_name(std::string(flag.placeholder))
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

// The flag may be misspelt, or belong to another command.
absl::Status UnknownFlag(const std::string& argument, const Flags& flags) {
  const std::string name = argument.substr(0, argument.find('='));
  std::vector<std::string_view> names = {"--help", "--version"};
  for (const Flag& flag : flags.flags()) names.push_back(flag.name);
  std::vector<std::string> owners;
  for (const CommandInfo* info : kCommands) {
    Flags others;
    const std::unique_ptr<Command> command = info->make();
    command->Declare(others);
    if (std::ranges::count(others.flags(), name, &Flag::name) != 0) {
      owners.push_back("'" + FullName(*info) + "'");
    }
  }
  return absl::InvalidArgumentError(
      absl::StrCat("unknown flag ", name,
                   owners.empty() ? SuggestNearest(names, name)
                                  : "; it belongs to " + absl::StrJoin(owners, ", ")));
}

// Left-over arguments serve as operands, as CLI11 would take a file named [a,b] for a list.
absl::Status TakeOperands(const std::vector<std::string>& rest, const Flags& flags) {
  const Operands& operands = flags.operands();
  bool flags_ended = false;
  for (const std::string& argument : rest) {
    if (!flags_ended && argument == "--") {
      flags_ended = true;
    } else if (!flags_ended && argument.starts_with('-') && argument != "-") {
      return UnknownFlag(argument, flags);
    } else if (operands.max == 0 || operands.values->size() == operands.max) {
      return absl::InvalidArgumentError("unexpected argument '" + argument + "'");
    } else {
      operands.values->push_back(argument);
    }
  }
  if (operands.min == 0 || operands.values->size() >= operands.min) return absl::OkStatus();
  return absl::InvalidArgumentError("missing " + std::string(operands.name));
}

// Shows the operands, of which CLI11 knows nothing.
class HelpFormatter final : public CLI::Formatter {
 public:
  explicit HelpFormatter(const Operands& operands) : operands_(operands) { column_width(24); }

  std::string make_usage(const CLI::App* /*app*/, std::string name) const override {
    if (operands_.max == 0) return "Usage: " + name + " [OPTIONS]\n";
    return absl::StrFormat("Usage: %s [OPTIONS] %s\n\n  %-22s%s\n", name, Synopsis(operands_),
                           std::string(operands_.name), std::string(operands_.help));
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    if (option->get_expected_min() == 0) return "";
    return (option->get_lnames().empty() ? " " : "=") + option->get_type_name();
  }

 private:
  Operands operands_;
};

int PrintAndExit(const std::string& text) {
  const absl::Status status = PrintResult(text);
  return status.ok() ? 0 : ReportError(std::string(status.message()));
}

}  // namespace

std::span<const CommandInfo* const> Commands() { return kCommands; }

std::string FullName(const CommandInfo& info) {
  return info.name.empty() ? "bfbench" : "bfbench " + std::string(info.name);
}

int RunCommandLine(std::vector<std::string> arguments) {
  SplitScriptArguments(arguments);
  const CommandInfo& info = TakeCommand(arguments);
  const std::unique_ptr<Command> command = info.make();
  Flags flags;
  command->Declare(flags);

  const std::string name = FullName(info);
  CLI::App app(std::string(info.summary), name);
  app.formatter(std::make_shared<HelpFormatter>(flags.operands()));
  app.footer(Footer(info))->allow_extras();
  app.set_version_flag("--version", "bfbench " + Version(), "Print the version and exit");
  for (const Flag& flag : flags.flags()) AddFlag(app, flag);

  // CLI11 would give such a flag the next argument, which may be a program and not a file to write.
  for (const Flag& flag : flags.flags()) {
    if (std::ranges::count(arguments, std::string(flag.name) + '=') != 0) {
      return ReportError(std::string(flag.name) + ": the value is empty");
    }
  }

  absl::Status usage = &info == kCommands[0] ? RejectUnknownCommand(arguments) : absl::OkStatus();
  try {
    std::ranges::reverse(arguments);
    app.parse(std::move(arguments));
    usage.Update(TakeOperands(app.remaining(), flags));
  } catch (const CLI::CallForHelp&) {
    return PrintAndExit(app.help());
  } catch (const CLI::CallForVersion& version) {
    return PrintAndExit(absl::StrCat(version.what(), "\n"));
  } catch (const CLI::ParseError& error) {
    usage.Update(absl::InvalidArgumentError(error.what()));
  }
  if (usage.ok()) return RunToExit(*command);
  return ReportError(absl::StrCat(usage.message(), "\nTry '", name, " --help'."));
}

}  // namespace bfbench
