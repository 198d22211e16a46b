// Writes the manual page from the commands' own declarations, so that the two cannot drift apart.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "harness/cli/command_line.h"
#include "harness/system/build_info.h"
#include "harness/system/files.h"

namespace bfbench {
namespace {

constexpr const char* kClosingSections = R"(.SH FILES
A program is NAME.b or NAME.bf, with optional files beside it.
.TP
.B NAME.in
Its input. The run command reads standard input instead.
.TP
.B NAME.out
Its expected output.
.TP
.B NAME.toml
Its cell_bits, eof and outcome. Flags beat it.
.SH EXIT STATUS
.TP
.B 0
Fine.
.TP
.B 1
A finding: a mismatch, a crash or a regression.
.TP
.B 2
The request could not be carried out.
.TP
.B 3
The run command stopped at a limit.
.SH SEE ALSO
The pages in /usr/share/doc/bfbench.
)";

// The empty character in front keeps a line from being taken for a request.
std::string Roff(std::string_view text) {
  return "\\&" +
         absl::StrReplaceAll(
             std::string(text),
             {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"\"", "\\(dq"}, {"\n", "\n\\&"}});
}

std::string Entry(const std::string& term, std::string_view help) {
  return absl::StrCat(".TP\n.B ", Roff(term), "\n", Roff(help), "\n");
}

std::string Subsection(const CommandInfo& info) {
  const std::unique_ptr<Command> command = info.make();
  Flags flags;
  command->Declare(flags);
  const Operands& operands = flags.operands();
  std::string page = absl::StrCat(
      ".SS ",
      Roff(FullName(info) + " [OPTIONS]" + (operands.max > 0 ? " " + Synopsis(operands) : "")),
      "\n", Roff(info.summary), ".\n");
  if (operands.max > 0) page += Entry(std::string(operands.name), operands.help);
  for (const Flag& flag : flags.flags()) {
    const char* separator = flag.placeholder.empty() ? "" : flag.name.starts_with("--") ? "=" : " ";
    page += Entry(std::string(flag.name) + separator + std::string(flag.placeholder), flag.help);
  }
  return absl::StrCat(page, ".PP\nExamples:\n.IP\n.EX\n", Roff(info.examples), "\n.EE\n");
}

std::string Manual() {
  std::string page = absl::StrCat(
      ".TH BFBENCH 1 \"\" \"bfbench ", Version(), "\"\n",
      ".SH NAME\nbfbench \\- run Brainfuck on many backends, prove that they agree, and time "
      "them\n",
      ".SH SYNOPSIS\n.B bfbench\n[COMMAND] [OPTIONS] [ARGUMENTS]\n",
      ".SH COMMANDS\nEach takes \\-\\-help and \\-\\-version. Results go to standard output, "
      "progress and diagnostics to standard error.\n");
  for (const CommandInfo* info : Commands()) page += Subsection(*info);
  return page + kClosingSections;
}

}  // namespace
}  // namespace bfbench

int main(int argc, char** argv) {
  if (argc != 2) return bfbench::ReportError("usage: bfbench-manual FILE");
  const absl::Status status = bfbench::WriteFile(argv[1], bfbench::Manual());
  return status.ok() ? 0 : bfbench::ReportError(std::string(status.message()));
}
