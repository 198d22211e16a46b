#include "frontend/parser.h"

#include <bit>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "platform/platform.h"

namespace bfbench {
namespace {

// How many times the byte at `position` repeats, itself included. Generated programs are mostly
// long runs, so this compares a word at a time.
int32_t RunLength(std::string_view text, size_t position) {
  static_assert(std::endian::native == std::endian::little);
  const uint64_t repeated = uint64_t{0x0101010101010101} * static_cast<uint8_t>(text[position]);
  size_t end = position + 1;
  for (uint64_t word = 0; end + sizeof word <= text.size(); end += sizeof word) {
    std::memcpy(&word, &text[end], sizeof word);
    if (word != repeated) {
      return static_cast<int32_t>(end - position) + std::countr_zero(word ^ repeated) / 8;
    }
  }
  while (end < text.size() && text[end] == text[position]) ++end;
  return static_cast<int32_t>(end - position);
}

// Room that is never filled costs nothing, while page faults on the room that is filled would take
// longer than parsing: hence one reservation, in huge pages past its start.
void Reserve(std::vector<Op>& ops, size_t count) {
  constexpr size_t kHugePage = size_t{2} << 20;
  ops.reserve(count);
  void* start = ops.data();
  size_t bytes = count * sizeof(Op);
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr) {
    platform::PreferHugePages(start, bytes / kHugePage * kHugePage);
  }
}

// Adds `op` to the op before it where that is of the same kind, and drops what sums to nothing.
template <int32_t Op::*kAmount>
void AppendFolded(std::vector<Op>& ops, const Op& op) {
  if (ops.empty() || ops.back().kind != op.kind) {
    ops.push_back(op);
  } else if ((ops.back().*kAmount += op.*kAmount) == 0) {
    ops.pop_back();
  }
}

}  // namespace

absl::StatusOr<Program> Parse(const Source& source, const Dialect& dialect, Runs runs) {
  const std::string_view text = source.text;
  if (text.size() > kMaxSourceBytes) {
    return absl::OutOfRangeError(absl::StrCat(std::string(source.name),
                                              ": the source is over the size limit of ",
                                              kMaxSourceBytes >> 20, " MiB"));
  }
  Program program{.dialect = dialect, .ops = {}, .updates = {}};
  std::vector<Op>& ops = program.ops;
  Reserve(ops, text.size());
  std::vector<int32_t> open_loops;

  const bool fold = runs == Runs::kFolded;
  for (uint32_t at = text.size() - SkipShebang(text).size(); at < text.size(); ++at) {
    switch (const char command = text[at]) {
      case '+':
      case '-': {
        const int32_t count = fold ? RunLength(text, at) : 1;
        const Op add{.kind = OpKind::kAdd, .source = at, .value = command == '+' ? count : -count};
        fold ? AppendFolded<&Op::value>(ops, add) : ops.push_back(add);
        at += count - 1;
        break;
      }
      case '>':
      case '<': {
        const int32_t count = fold ? RunLength(text, at) : 1;
        const Op move{.kind = OpKind::kMove, .source = at, .arg = command == '>' ? count : -count};
        fold ? AppendFolded<&Op::arg>(ops, move) : ops.push_back(move);
        program.reach += count;
        at += count - 1;
        break;
      }
      case '[':
        if (open_loops.size() == kMaxNesting) {
          return absl::OutOfRangeError(Diagnostic(
              source, at, absl::StrCat("loops nest past the depth limit of ", kMaxNesting)));
        }
        open_loops.push_back(static_cast<int32_t>(ops.size()));
        ops.push_back(Op{.kind = OpKind::kLoop, .source = at});
        break;
      case ']':
        if (open_loops.empty()) {
          return absl::InvalidArgumentError(
              Diagnostic(source, at, "unmatched ']': there is no '[' for it to close"));
        }
        ops[open_loops.back()].arg = static_cast<int32_t>(ops.size());
        ops.push_back(Op{.kind = OpKind::kEndLoop, .source = at, .arg = open_loops.back()});
        open_loops.pop_back();
        break;
      case ',': ops.push_back(Op{.kind = OpKind::kRead, .source = at}); break;
      case '.': ops.push_back(Op{.kind = OpKind::kWrite, .source = at}); break;
      case '#':
        if (dialect.debug_hash) ops.push_back(Op{.kind = OpKind::kDebug, .source = at});
        break;
      default: break;
    }
  }
  if (!open_loops.empty()) {
    return absl::InvalidArgumentError(
        Diagnostic(source, ops[open_loops.back()].source, "unmatched '[': it is never closed"));
  }
  return program;
}

}  // namespace bfbench
