// A libFuzzer target for the parser and the passes: coverage steers it where the generators of
// `bfbench fuzz` have no plan to go. An input is three bytes of switches, any text, and after a `!`
// the program's own input.
#include <cstdio>
#include <cstdlib>

#include "backends/registry.h"
#include "frontend/passes/pipeline.h"
#include "frontend/printer.h"
#include "frontend/verifier.h"
#include "harness/corpus/case.h"
#include "harness/corpus/commands.h"
#include "harness/corpus/names.h"
#include "harness/fuzz/generate/generator.h"
#include "harness/fuzz/generate/mutation.h"
#include "harness/fuzz/oracle.h"

namespace bfbench::fuzz {
namespace {

constexpr size_t kSwitchBytes = 3;

struct Decoded {
  Specimen specimen;  // With its comments and stray brackets.
  PassSet passes = PassSet::Level(kMaxOptLevel);
};

Decoded Decode(const uint8_t* data, size_t size) {
  // The empty input has to reach the frontend too, or libFuzzer sees no coverage and gives up.
  if (size < kSwitchBytes) return {};
  const std::string rest(data + kSwitchBytes, data + size);
  const size_t bang = std::min(rest.find('!'), rest.size());
  Decoded decoded{{rest.substr(0, bang),
                   rest.substr(std::min(bang + 1, rest.size())),
                   {kCellWidths[data[0] % 4], static_cast<EofRule>(data[0] / 4 % 3)}}};
  const int left_out = data[0] < 0x80 ? 0 : data[1] << 8 | data[2];
  for (const PassInfo& info : kPasses) {
    if ((left_out >> static_cast<int>(info.pass) & 1) != 0) {
      decoded.passes = decoded.passes.Without(info.pass);
    }
  }
  return decoded;
}

void Require(bool condition, const std::string& complaint) {
  if (condition) return;
  std::fprintf(stderr, "%s\n", complaint.c_str());
  std::abort();
}

void CheckTranslation(const Decoded& decoded) {
  const std::string& text = decoded.specimen.source;
  const absl::StatusOr<Program> program =
      Translate({"fuzz", text}, decoded.specimen.dialect, {decoded.passes});
  const bool brackets_match = Balanced(SkipShebang(text)) == OnlyCommands(text);
  Require(program.ok() == brackets_match, "the parser misjudged the brackets");
  if (!program.ok()) return;
  const absl::Status status = Verify(*program);
  Require(status.ok(), status.ToString() + "\n" + Print(*program, LineIndex(text)));
}

void CheckBehaviour(const Decoded& decoded) {
  static Oracle oracle(/*endless_seconds=*/0);
  Sample sample{decoded.specimen, {}};
  sample.specimen.source = Balanced(SkipShebang(decoded.specimen.source));
  sample.expected = Interpret(sample.specimen, /*max_steps=*/5000);
  const Trial trial{&kJumpsBackend, decoded.passes};
  // An endless program would need the alarm that libFuzzer keeps for itself.
  if (sample.expected.fate != Fate::kHalts || !Suits(trial, sample)) return;
  if (const std::optional<Failure> failure = oracle.Judge(sample, trial)) {
    Require(false, failure->detail + "\n" + sample.specimen.source + "\n" + Switches(trial));
  }
}

// Returns the new size, or 0 to leave the input to libFuzzer's own mutations.
size_t MutateAsProgram(uint8_t* data, size_t size, size_t max_size, Dice dice) {
  if (size < kSwitchBytes || dice.OneIn(2)) return 0;
  Specimen specimen = Decode(data, size).specimen;
  if (dice.OneIn(20)) specimen = Generate(dice, specimen.dialect, {}).specimen;
  Mutate(dice, specimen.source);
  const std::string rest = specimen.source + '!' + specimen.input;
  if (kSwitchBytes + rest.size() > max_size) return 0;
  std::ranges::copy(rest, data + kSwitchBytes);
  return kSwitchBytes + rest.size();
}

}  // namespace
}  // namespace bfbench::fuzz

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  const size_t new_size = bfbench::fuzz::MutateAsProgram(data, size, max_size, {seed, 0});
  return new_size > 0 ? new_size : LLVMFuzzerMutate(data, size, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const bfbench::fuzz::Decoded decoded = bfbench::fuzz::Decode(data, size);
  bfbench::fuzz::CheckTranslation(decoded);
  bfbench::fuzz::CheckBehaviour(decoded);
  return 0;
}
