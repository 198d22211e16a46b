// How wide cells are, and what happens at either end of their range.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "harness/engines/probes/examiner.h"

namespace bfbench {
namespace {

std::string Times(int factor) { return "[>" + Add(factor) + "<-]>"; }

std::string PowerOfTwo(int exponent) {
  return Add(1 << exponent % 4) + Repeat(Times(16), exponent / 4);
}

// The largest value of 8 or of 16 bits, reached without passing it.
std::string Largest(int bits) { return Add(255) + (bits == 8 ? "" : Times(257)); }

std::string MinusLargest(int bits) {
  return bits == 8 ? Add(-255) : ">" + Add(255) + "[<" + Add(-257) + ">-]<";
}

// What 0 - 1 does. Cells that go negative count as wrapping, as no small program can tell.
void ProbeBottom(Examiner& examiner, const Readout& below) {
  const Readout back = examiner.Read("+>++[<->-]<>+[<+>-]<");
  if (below.stopped() && back.stopped()) {
    examiner.dialect.overflow = Overflow::kError;
  } else if (below.value == 0 && back.value == 1) {
    examiner.dialect.overflow = Overflow::kSaturate;
  } else if (below.value < 255 || back.value != 0) {
    examiner.Fail(absl::StrCat("0 - 1 ", below.Describe(), ", and 1 - 2 + 1 ", back.Describe()));
  }
}

// What the largest value of `bits` bits does on +. Absent if cells are wider, or on a flaw.
std::optional<Overflow> ProbeTop(Examiner& examiner, int bits) {
  const int largest = (1 << bits) - 1;
  const std::string sum = absl::StrCat(largest, " + 1 ");
  const Readout over = examiner.Read(Largest(bits) + "+");
  const Readout product = examiner.Read(PowerOfTwo(bits));
  const bool is_small = over.value > 0 && over.value < 255;
  if (is_small || (!over.value && !over.stopped())) examiner.Fail(sum + over.Describe());
  if (over.value != product.value || over.stopped() != product.stopped()) {
    examiner.Fail(absl::StrCat(sum, over.Describe(), ", but a loop that adds up to ", largest + 1,
                               " ", product.Describe()));
  }
  for (const int value : {(largest + 1) / 2, largest}) {
    const Readout held = examiner.Read(value == largest ? Largest(bits) : PowerOfTwo(bits - 1));
    if (held.value == std::min(value, Readout::kLarge)) continue;
    examiner.Fail(
        absl::StrCat("counting up to ", value, " ", held.Describe(),
                     held.value == 0 ? "; cells are too narrow, or loops test a sign" : ""));
  }
  if (over.stopped()) return Overflow::kError;
  if (over.value == 0) return Overflow::kWrap;
  const Readout excess = examiner.Read(Largest(bits) + "+><" + MinusLargest(bits));
  if (excess.value == 0 || over.value == 255) return Overflow::kSaturate;
  if (excess.value != 1) examiner.Fail(absl::StrCat(sum, "- ", largest, " ", excess.Describe()));
  return std::nullopt;
}

// Both ends of the range have to follow one rule, and meet if they wrap.
bool ProbeNarrow(Examiner& examiner, int bits, const Readout& below) {
  const std::optional<Overflow> top = ProbeTop(examiner, bits);
  const Overflow bottom = examiner.dialect.overflow;
  const int largest = (1 << bits) - 1;
  if (top && top != bottom) {
    examiner.Fail(absl::StrCat(largest, " + 1 follows overflow=", Name(*top), ", but 0 - 1 ",
                               below.Describe()));
  }
  if (bottom != Overflow::kWrap) return top.has_value();
  const bool meets = examiner.Read("-" + MinusLargest(bits)).value == 0;
  if (top && (!meets || below.value != std::min(largest, Readout::kLarge))) {
    examiner.Fail(absl::StrCat(largest, " + 1 gave 0, but 0 - 1 ", below.Describe()));
  } else if (!top && (meets || below.value != Readout::kLarge)) {
    examiner.Fail(absl::StrCat(largest, " + 1 does not wrap, but 0 - 1 gave ",
                               meets ? largest : below.value.value_or(0)));
  }
  return top.has_value();
}

// A plain interpreter would take minutes to count to 2^32, so it is not waited for. Its word is
// then taken for the width.
void ProbeWide(Examiner& examiner, double patience_seconds) {
  EngineDialect& dialect = examiner.dialect;
  std::optional<int> claimed = examiner.declared().cell_bits;
  if (examiner.engine().takes_cell_bits()) claimed = examiner.cell_bits();
  dialect.cell_bits = 32;
  dialect.may_be_wider = true;
  for (const int bits : {32, 64}) {
    dialect.cell_bits = bits;
    const Readout power = dialect.overflow == Overflow::kWrap
                              ? examiner.Read(PowerOfTwo(bits), "", patience_seconds)
                              : Readout{};
    if (power.value == Readout::kLarge) continue;
    if (power.value > 0) examiner.Fail(absl::StrCat("2^", bits, " ", power.Describe()));
    if (power.value == 0 && examiner.Read(PowerOfTwo(bits - 1), "", patience_seconds).value == 0) {
      examiner.Fail(absl::StrCat("2^", bits - 1, " gave 0, which fits no usual width"));
    }
    dialect.may_be_wider = !power.value && claimed < bits;
    if (!power.value && claimed >= bits) dialect.cell_bits = *claimed;
    return;
  }
}

}  // namespace

void ProbeCells(Examiner& examiner) {
  EngineDialect& dialect = examiner.dialect;
  const Readout three = examiner.Read("+++");
  if (three.value != 3) examiner.Fail("counting a 3 down in nested loops " + three.Describe());
  // First, as the commonest slip is a modulus of 255, and this names it best.
  if (const Readout over = examiner.Read(Add(256)); over.value > 0 && over.value < 255) {
    examiner.Fail("255 + 1 " + over.Describe());
  }
  const Readout below = examiner.Read("-");
  ProbeBottom(examiner, below);
  if (!ProbeNarrow(examiner, 8, below) && !examiner.is_over()) {
    dialect.cell_bits = 16;
    if (!ProbeNarrow(examiner, 16, below) && !examiner.is_over()) {
      ProbeWide(examiner, 1 + 2 * Seconds(three.attempt.usage.wall_ns));
    }
    dialect.writes_low_byte =
        examiner.Prints(Add(256 + 'A') + ".", "", "A") &&
        (dialect.overflow != Overflow::kWrap || examiner.Prints(Add('A' - 256) + ".", "", "A"));
  }

  const std::optional<int> bits = examiner.declared().cell_bits;
  if (bits && (bits != dialect.cell_bits || dialect.may_be_wider)) {
    examiner.Fail(absl::StrCat("cell_bits is declared as ", *bits, ", but is ",
                               dialect.may_be_wider ? "more" : absl::StrCat(dialect.cell_bits)));
  }
  examiner.CheckDeclared("overflow", examiner.declared().overflow, dialect.overflow);
}

}  // namespace bfbench
