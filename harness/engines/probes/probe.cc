#include "harness/engines/probes/probe.h"

#include "harness/engines/probes/examiner.h"
#include "harness/engines/probes/remedy.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

void ProbeOneLetter(Examiner& examiner) {
  const EngineAttempt attempt = examiner.Run({Add('A') + "."});
  if (attempt.halted() && attempt.output == "A") return;
  std::string flaw = "a program that prints \"A\" " + WhatHappened(attempt);
  // An engine that hangs would take as long again over each remedy.
  if (!examiner.is_over() && attempt.end != Attempt::End::kTimeout) {
    flaw += FindRemedy(examiner.engine(), examiner.cell_bits(), examiner.timeout_seconds());
  }
  examiner.Fail(flaw);
  examiner.dialect.refuses_all = attempt.refused;
}

// The other probes rely on these, and would blame the wrong thing.
void ProbeCommands(Examiner& examiner) {
  const std::string a = Add('A');
  examiner.Demand(a + ".+.+.--.", "", "ABCA", "+, - or . goes wrong");
  examiner.Demand(a + ">" + a + "+<.>.", "", "AB", "< or > goes wrong");
  examiner.Demand(a + ">[<+>]<.", "", "A", "[ does not skip its loop on a zero");
  examiner.Demand(a + ">+++[<.+>-]<.", "", "ABCD", "a loop does not repeat until its cell is zero");
  examiner.Demand(a + ">[[<+>]<+>]<.", "", "A", "[ does not skip to its own partner");
  examiner.Demand(a + ">++[>++[<<.+>>-]<-]<.", "", "ABCDE", "nested loops go wrong");
  examiner.Demand(a + ">+++[<++>-]<.>++[->++[-<<+>>]<]<.", "", "GK", "a loop that adds goes wrong");
  examiner.Demand(a + ">+>+>>" + a + "<<<[>]>.", "", "A", "a loop that moves goes wrong");
}

// An engine gets only commands otherwise, so it may refuse comments, but not misread them.
void ProbeComments(Examiner& examiner) {
  const EngineSpec& spec = examiner.engine().spec();
  const std::string code = "a note\n" + Add('A') + " and >++[ then\n<. more +>-\n]\n<.\n";
  if (spec.delivery == Delivery::kStdin && code.find(spec.separator) != std::string::npos) return;
  if (!examiner.Run({code}).refused) examiner.Demand(code, "", "ABC", "comments are not ignored");
}

}  // namespace

absl::StatusOr<EngineDialect> ProbeDialect(const Engine& engine, int cell_bits,
                                           double timeout_seconds) {
  Examiner examiner(engine, cell_bits, timeout_seconds);
  examiner.dialect.io = examiner.declared().io;
  for (const auto probe :
       {ProbeOneLetter, ProbeCommands, ProbeComments, ProbeCells, ProbeStreams, ProbeTape}) {
    if (!examiner.is_over()) probe(examiner);
  }
  BFBENCH_RETURN_IF_ERROR(examiner.status());
  return examiner.dialect;
}

}  // namespace bfbench
