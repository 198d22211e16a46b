#include "backends/jit/source_map.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace bfbench::jit {

std::vector<uint32_t> InnermostLoops(const Program& program) {
  std::vector<uint32_t> loops;
  loops.reserve(program.ops.size());
  std::vector<uint32_t> open = {kTopLevel};
  for (const Op& op : program.ops) {
    if (op.opens()) open.push_back(op.source);
    loops.push_back(op.kind == OpKind::kScan ? uint32_t{op.source} : open.back());
    if (op.closes()) open.pop_back();
  }
  return loops;
}

std::optional<uint32_t> SourceMap::SourceAt(size_t offset) const {
  const uint32_t source =
      std::ranges::upper_bound(stretches_, offset, {}, &Stretch::offset)[-1].source;
  return source == kTopLevel ? std::nullopt : std::optional(source);
}

absl::Status SourceMap::AppendToPerfMap(std::span<const std::byte> code,
                                        const LineIndex& lines) const {
  std::string text;
  for (size_t index = 0; index < stretches_.size(); ++index) {
    const auto [offset, source] = stretches_[index];
    const size_t end = index + 1 < stretches_.size() ? stretches_[index + 1].offset : code.size();
    if (end == offset) continue;
    absl::StrAppendFormat(&text, "%x %x bf:%s\n", reinterpret_cast<uintptr_t>(&code[offset]),
                          end - offset,
                          source == kTopLevel ? "top-level" : "loop@" + lines.Label(source));
  }

  // The name is one that anybody can guess and an earlier process may have had, so the file is made
  // afresh, and never through a link.
  static const std::string path = absl::StrCat("/tmp/perf-", getpid(), ".map");
  static std::FILE* const file = (unlink(path.c_str()), std::fopen(path.c_str(), "wxe"));
  if (file != nullptr && std::fputs(text.c_str(), file) >= 0 && std::fflush(file) == 0) {
    return absl::OkStatus();
  }
  return absl::ErrnoToStatus(errno, "cannot write " + path);
}

}  // namespace bfbench::jit
