#include "frontend/printer.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace bfbench {
namespace {

using absl::StrCat;

std::string CellName(int64_t offset) { return StrCat("[", offset, "]"); }
uint64_t Magnitude(int64_t value) { return value < 0 ? -static_cast<uint64_t>(value) : value; }
const char* Sign(int64_t value) { return value < 0 ? "-" : "+"; }

std::string Times(uint64_t factor, const std::string& operand) {
  return factor == 1 ? operand : StrCat(factor, "*", operand);
}

std::string SignedTimes(int64_t factor, const std::string& operand) {
  return StrCat(factor < 0 ? "-" : "", Times(Magnitude(factor), operand));
}

// A run with a constant step is cut short, and the entry after it has its key:
// {0,1,...,10:0,1,...}.
std::string DescribeTable(const ByteTable& table) {
  constexpr size_t kShortestRun = 5;
  const auto step_to = [&](size_t key) {
    return static_cast<uint8_t>(table[key] - table[key - 1]);
  };
  std::vector<std::string> parts;
  for (size_t key = 0; key < table.size();) {
    const bool follows_run = !parts.empty() && parts.back() == "...";
    parts.push_back(StrCat(follows_run ? StrCat(key, ":") : "", table[key]));
    size_t end = key + 2;
    while (end < table.size() && step_to(end) == step_to(key + 1)) ++end;
    const bool is_run = end - key >= kShortestRun;
    if (is_run) parts.insert(parts.end(), {StrCat(table[key + 1]), "..."});
    key = is_run ? end : key + 1;
  }
  return StrCat("{", absl::StrJoin(parts, ","), "}");
}

// Formulas are written in place, but for those used twice, which get a name.
std::string DescribeUpdate(const Update& update, int32_t base) {
  std::vector<int> uses(update.nodes.size());
  for (const Store& store : update.stores) ++uses[store.node];
  for (const Node& node : update.nodes) {
    for (int i = 0; i < OperandCount(node.kind); ++i) ++uses[node.operands()[i]];
  }

  std::vector<std::string> texts(update.nodes.size());
  const auto bracketed = [&](uint16_t node) {
    return texts[node].find(' ') == std::string::npos ? texts[node] : StrCat("(", texts[node], ")");
  };
  const auto formula = [&](const Node& node) {
    const std::string& a = texts[node.a];
    const int64_t constant = node.constant;
    switch (node.kind) {
      case NodeKind::kConstant: return StrCat(constant);
      case NodeKind::kCell: return CellName(base + constant);
      case NodeKind::kAddConstant: return StrCat(a, " ", Sign(constant), " ", Magnitude(constant));
      case NodeKind::kScale: return SignedTimes(constant, bracketed(node.a));
      case NodeKind::kAddScaled:
        return StrCat(a, " ", Sign(constant), " ", Times(Magnitude(constant), bracketed(node.b)));
      case NodeKind::kProduct: return StrCat(bracketed(node.a), "*", bracketed(node.b));
      case NodeKind::kQuotient: return StrCat("div(", a, ",", texts[node.b], ")");
      case NodeKind::kMin: return StrCat("min(", a, ",", texts[node.b], ")");
      case NodeKind::kLess: return StrCat("less(", a, ",", texts[node.b], ")");
      case NodeKind::kLookup:
        return StrCat("lookup(", a, ",", DescribeTable(update.tables[constant]), ")");
      default: return StrCat("select(", a, ",", texts[node.b], ",", texts[node.c], ")");
    }
  };

  std::string text;
  int names = 0;
  for (size_t index = 0; index < texts.size(); ++index) {
    texts[index] = formula(update.nodes[index]);
    if (uses[index] > 1 && OperandCount(update.nodes[index].kind) > 0) {
      absl::StrAppend(&text, "let t", names, " = ", texts[index], " in ");
      texts[index] = StrCat("t", names++);
    }
  }
  return text + absl::StrJoin(update.stores, ", ", [&](std::string* out, const Store& store) {
           absl::StrAppend(out, CellName(base + store.offset), " = ", texts[store.node]);
         });
}

}  // namespace

std::string Describe(const Program& program, const Op& op) {
  const std::string cell = CellName(op.offset);
  switch (op.kind) {
    case OpKind::kAdd: return StrCat(cell, " ", Sign(op.value), "= ", Magnitude(op.value));
    case OpKind::kMove: return StrCat("move ", op.arg);
    case OpKind::kRead: return StrCat("read ", cell);
    case OpKind::kWrite: return StrCat("write ", cell);
    case OpKind::kLoop: return StrCat("while ", cell);
    case OpKind::kIf: return StrCat("if ", cell);
    case OpKind::kEndLoop:
    case OpKind::kEndIf: return "end";
    case OpKind::kDebug: return StrCat("debug ", cell);
    case OpKind::kSet: return StrCat(cell, " = ", op.value);
    case OpKind::kMulAdd:
      return StrCat(cell, " ", Sign(op.value), "= ", Times(Magnitude(op.value), CellName(op.arg)));
    case OpKind::kCopy: return StrCat(cell, " = ", SignedTimes(op.value, CellName(op.arg)));
    case OpKind::kUpdate: return DescribeUpdate(program.updates[op.arg], op.offset);
    case OpKind::kScan: return StrCat("scan ", op.arg, " until ", cell, " is ", op.value);
    case OpKind::kMark:
      return op.value != 0 ? StrCat("mark ", cell, " and return ", op.value > 0 ? "right" : "left",
                                    " to ", op.arg)
                           : StrCat("mark ", cell);
    case OpKind::kExit: return StrCat("exit ", op.arg, " unless ", cell, " is ", op.value);
  }
  return "";
}

std::string Print(const Program& program, const LineIndex& lines) {
  constexpr int kMaxIndent = 32;  // Keeps the text linear in the size of the program.
  std::string text;
  int depth = 0;
  for (const Op& op : program.ops) {
    if (op.closes()) --depth;
    absl::StrAppendFormat(&text, "%-9s %*s%s\n", lines.Label(op.source),
                          2 * std::min(depth, kMaxIndent), "", Describe(program, op));
    if (op.opens()) ++depth;
  }
  return text;
}

}  // namespace bfbench
