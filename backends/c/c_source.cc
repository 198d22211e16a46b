#include "backends/c/c_source.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/substitute.h"
#include "backends/c/probes.h"

namespace bfbench {
namespace {

using absl::StrCat;

// $0 is the cell width.
constexpr char kCommonPrelude[] = R"(#include <stdint.h>

typedef uint$0_t cell;

/* A compiler may assume that a plain while loop ends, but not one with a constant condition. */
#define WHILE(test) for (;;) if (!(test)) break; else
)";

// $0 is the cells on each side, $1 the room beyond them, $2 the value at the end of input and $3
// the limit on reads there.
constexpr char kStandalonePrelude[] = R"(
#include <stdio.h>
#include <stdlib.h>

#define LIMIT $0L /* cells on each side of the start */
#define MARGIN $1L /* for offsets from a pointer that is within the limit */

static cell *origin;
static long reads_past_end;

static void stop(int status, const char *message) {
  fflush(stdout);
  fprintf(stderr, "%s\n", message);
  exit(status);
}

cell *moved(cell *p, long distance) {
  if (labs(p - origin + distance) > LIMIT + MARGIN / 2) stop(3, "tape limit");
  return p + distance;
}

cell input(cell current) {
  fflush(stdout);
  int byte = getchar();
  if (byte != EOF) return (cell)byte;
  if (++reads_past_end > $3) stop(3, "read limit");
  (void)current;
  return $2;
}

void debug(const cell *p) {
  fflush(stdout);
  fprintf(stderr, "# at cell %ld:", (long)(p - origin));
  for (int i = -8; i <= 8; i++) fprintf(stderr, i ? " %llu" : " [%llu]", (unsigned long long)p[i]);
  fputc('\n', stderr);
}

#define MOVE(distance) (p = moved(p, distance))
#define output(value) putchar((unsigned char)(value))

int main(void) {
  cell *tape = calloc(2 * (LIMIT + MARGIN) + 1, sizeof(cell));
  if (!tape) stop(2, "cannot get memory for the tape");
  cell *p = origin = tape + LIMIT + MARGIN;
  (void)p;
)";

constexpr char kStandaloneEnd[] = R"(
  if (fflush(stdout) || ferror(stdout)) stop(2, "cannot write standard output");
  return 0;
}
)";

// Here the tape has guard pages, so moves need no check.
constexpr char kLoadablePrelude[] = R"(
struct host {
  void *machine;
  uint64_t (*read)(void *, uint64_t);
  void (*write)(void *, uint64_t);
  void (*debug)(void *, const void *);
};

#define MOVE(distance) (p += (distance))
#define PROBE(offset) (void)*(volatile cell *)(p + (offset))
#define input(current) (cell) host->read(host->machine, current)
#define output(value) host->write(host->machine, value)
#define debug(at) host->debug(host->machine, at)

void *bf_run(void *start, const struct host *host) {
  cell *p = start;
)";

class StatementWriter {
 public:
  StatementWriter(const Program& program, const LineIndex* lines,
                  std::optional<ProbePlanner> probes = {})
      : program_(program), lines_(lines), probes_(std::move(probes)) {}

  std::string Write() && {
    const auto is_mark = [](const Op& op) { return op.kind == OpKind::kMark; };
    if (std::ranges::any_of(program_.ops, is_mark)) text_ = "  cell *mark = p;\n";
    text_ += '\n';
    for (const Op& op : program_.ops) {
      if (probes_) WriteProbes(op);
      if (op.closes()) --depth_;
      const bool is_bracket = op.opens() || op.closes();
      Line(is_bracket && depth_ >= kMaxBraces ? Jump(op) : Statement(op), op);
      if (op.opens()) ++depth_;
    }
    return std::move(text_);
  }

 private:
  // C promises 127 levels of nested blocks, and a WHILE takes several. Deeper loops use goto.
  static constexpr int kMaxBraces = 24;

  static std::string Cell(int64_t offset) { return StrCat("p[", offset, "]"); }

  // A string, as that is the only array that is both static and an expression.
  static std::string Literal(const ByteTable& table) {
    std::string text = "(cell)\"";
    for (const uint8_t value : table) absl::StrAppendFormat(&text, "\\%o", value);
    return text + '"';
  }

  // Unsigned, since narrow cells are promoted to int, whose overflow is undefined.
  std::string Number(uint64_t value) const { return StrCat(program_.width().Wrap(value), "u"); }

  std::string Times(const std::string& operand, uint64_t factor) const {
    return factor == 1 ? operand : StrCat(operand, " * ", Number(factor));
  }

  // As in "+ x * 3u" or "-= 5u".
  std::string Plus(const char* suffix, const std::string& operand, int64_t factor) const {
    const uint64_t size = factor < 0 ? -static_cast<uint64_t>(factor) : factor;
    return StrCat(factor < 0 ? " -" : " +", suffix,
                  operand.empty() ? Number(size) : Times(operand, size));
  }

  void Line(const std::string& statement, const Op& op) {
    const std::string line = std::string(2 * std::min(depth_, kMaxBraces) + 2, ' ') + statement;
    text_ += lines_ == nullptr
                 ? line + '\n'
                 : absl::StrFormat("%-59s /* %s */\n", line, lines_->Label(op.source));
  }

  void WriteProbes(const Op& op) {
    for (const int32_t offset : probes_->Before(program_, op))
      Line(StrCat("PROBE(", offset, ");"), op);
  }

  std::string Statement(const Op& op) {
    const std::string cell = Cell(op.offset);
    switch (op.kind) {
      case OpKind::kAdd: return StrCat(cell, Plus("= ", "", op.value), ";");
      case OpKind::kSet: return StrCat(cell, " = ", Number(op.value), ";");
      case OpKind::kMulAdd: return StrCat(cell, Plus("= ", Cell(op.arg), op.value), ";");
      case OpKind::kCopy: return StrCat(cell, " = ", Times(Cell(op.arg), op.value), ";");
      case OpKind::kUpdate: return WriteUpdate(op);
      case OpKind::kMove: return StrCat("MOVE(", op.arg, ");");
      case OpKind::kRead: return StrCat(cell, " = input(", cell, ");");
      case OpKind::kWrite: return StrCat("output(", cell, ");");
      case OpKind::kDebug: return StrCat("debug(&", cell, ");");
      case OpKind::kLoop: return StrCat("WHILE(", cell, ") {");
      case OpKind::kIf: return StrCat("if (", cell, ") {");
      case OpKind::kScan:
        return StrCat("WHILE(", cell, " != ", Number(op.value), ") { MOVE(", op.arg, "); }");
      case OpKind::kMark:
        if (op.value == 0) return StrCat("mark = &", cell, ";");
        return absl::Substitute(
            "{ cell *back = mark + $1; mark = &$0; if (back $2 p) { p = back; MOVE(0); } }", cell,
            op.arg, op.value > 0 ? ">" : "<");
      default: return "}";
    }
  }

  std::string Jump(const Op& op) const {
    const ptrdiff_t head = op.opens() ? &op - program_.ops.data() : op.arg;
    const std::string cell = Cell(op.offset);
    switch (op.kind) {
      case OpKind::kLoop: return absl::Substitute("top$0: if (!$1) goto end$0;", head, cell);
      case OpKind::kIf: return absl::Substitute("if (!$1) goto end$0;", head, cell);
      case OpKind::kEndLoop: return absl::Substitute("goto top$0; end$0:;", head);
      default: return absl::Substitute("end$0:;", head);
    }
  }

  // Writes all but the closing brace, which it returns.
  std::string WriteUpdate(const Op& op) {
    const Update& update = program_.updates[op.arg];
    Line("{", op);
    for (size_t index = 0; index < update.nodes.size(); ++index) {
      Line(StrCat("  cell t", index, " = ", Formula(update, update.nodes[index], op.offset), ";"),
           op);
    }
    for (const Store& store : update.stores) {
      Line(StrCat("  ", Cell(op.offset + store.offset), " = t", store.node, ";"), op);
    }
    return "}";
  }

  std::string Formula(const Update& update, const Node& node, int32_t base) const {
    const std::string a = StrCat("t", node.a);
    const std::string b = StrCat("t", node.b);
    switch (node.kind) {
      case NodeKind::kConstant: return Number(node.constant);
      case NodeKind::kCell: return Cell(base + node.constant);
      case NodeKind::kAddConstant: return a + Plus(" ", "", node.constant);
      case NodeKind::kScale: return Times(a, node.constant);
      case NodeKind::kAddScaled: return a + Plus(" ", b, node.constant);
      case NodeKind::kProduct: return absl::Substitute("1u * $0 * $1", a, b);
      case NodeKind::kQuotient: return absl::Substitute("$1 ? $0 / $1 : 0", a, b);
      case NodeKind::kMin: return absl::Substitute("$0 < $1 ? $0 : $1", a, b);
      case NodeKind::kLess: return absl::Substitute("$0 < $1", a, b);
      case NodeKind::kLookup: return StrCat(Literal(update.tables[node.constant]), "[", a, "]");
      default: return absl::Substitute("$0 ? $1 : t$2", a, b, node.c);
    }
  }

  const Program& program_;
  const LineIndex* lines_;
  std::optional<ProbePlanner> probes_;
  std::string text_;
  int depth_ = 0;
};

}  // namespace

absl::StatusOr<std::string> StandaloneC(const Program& program, const Options& /*options*/,
                                        const LineIndex& lines) {
  constexpr std::array kValueAtEnd = {"0", "current", "(cell)-1"};  // Indexed by EofRule.
  const uint64_t margin = 2 * (2 * uint64_t{program.reach} + kMaxSpeculation);
  return StrCat(
      absl::Substitute(kCommonPrelude, program.dialect.cell_bits),
      absl::Substitute(kStandalonePrelude, kDefaultTapeCells, margin,
                       kValueAtEnd[static_cast<int>(program.dialect.eof)], Limits().reads_past_end),
      StatementWriter(program, &lines).Write(), kStandaloneEnd);
}

std::string LoadableC(const Program& program) {
  return StrCat(absl::Substitute(kCommonPrelude, program.dialect.cell_bits), kLoadablePrelude,
                StatementWriter(program, nullptr, ProbePlanner()).Write(), "  return p;\n}\n");
}

}  // namespace bfbench
