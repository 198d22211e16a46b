#include "backends/jit/native_code.h"

#include <unistd.h>

#include <cstdio>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "backends/jit/emitter.h"
#include "frontend/printer.h"

namespace bfbench {
namespace {

// Without a handler, asmjit carries on after an instruction that it cannot encode.
class FirstError final : public asmjit::ErrorHandler {
 public:
  void handleError(asmjit::Error error, const char* message,
                   asmjit::BaseEmitter* /*origin*/) override {
    const auto code = error == asmjit::kErrorOutOfMemory ? absl::StatusCode::kResourceExhausted
                                                         : absl::StatusCode::kInternal;
    status.Update({code, absl::StrCat("cannot generate code: ", message)});
  }

  absl::Status status;
};

absl::Status Assemble(asmjit::CodeHolder& code, const Layout& layout, const OpObserver& observer,
                      asmjit::Logger* logger = nullptr) {
  FirstError errors;
  code.init(asmjit::Environment::host());
  code.setErrorHandler(&errors);
  code.setLogger(logger);
  EmitX86(code, layout, observer);
  code.resetErrorHandler();
  if (errors.status.ok() &&
      (code.flatten() != asmjit::kErrorOk || code.resolveUnresolvedLinks() != asmjit::kErrorOk ||
       code.hasUnresolvedLinks())) {
    return absl::InternalError("cannot generate code: a jump has no target within reach");
  }
  return errors.status;
}

// The name is one that anybody can guess and an earlier process may have had, so the file is made
// afresh, and never through a link.
absl::Status AppendToPerfMap(const std::string& text) {
  static const std::string path = absl::StrCat("/tmp/perf-", getpid(), ".map");
  static std::FILE* const file = (unlink(path.c_str()), std::fopen(path.c_str(), "wxe"));
  if (file != nullptr && std::fputs(text.c_str(), file) >= 0 && std::fflush(file) == 0) {
    return absl::OkStatus();
  }
  return absl::ErrnoToStatus(errno, "cannot write " + path);
}

// Names stretches of code after their innermost source loop, in the file where `perf` looks.
class PerfMap {
 public:
  PerfMap(const Program& program, const LineIndex& lines) : lines_(lines) {
    std::vector<uint32_t> open;
    for (const Op& op : program.ops) {
      if (op.opens()) open.push_back(op.source);
      if (op.kind == OpKind::kScan) {
        loop_of_.emplace(&op, op.source);
      } else if (!open.empty()) {
        loop_of_.emplace(&op, open.back());
      }
      if (op.closes()) open.pop_back();
    }
  }

  void Note(const Op& op, size_t offset) {
    const auto loop = loop_of_.find(&op);
    std::string name = loop == loop_of_.end() ? "top-level" : "loop@" + lines_.Label(loop->second);
    if (name != stretches_.back().second) stretches_.emplace_back(offset, std::move(name));
  }

  absl::Status Append(const std::byte* start, const asmjit::CodeHolder& code) {
    stretches_.emplace_back(code.textSection()->bufferSize(), "cold-paths");
    stretches_.emplace_back(code.codeSize(), "");
    std::string text;
    for (size_t index = 0; index + 1 < stretches_.size(); ++index) {
      const auto& [offset, name] = stretches_[index];
      const size_t size = stretches_[index + 1].first - offset;
      const auto address = reinterpret_cast<uintptr_t>(start + offset);
      if (size > 0) absl::StrAppendFormat(&text, "%x %x bf:%s\n", address, size, name);
    }
    return AppendToPerfMap(text);
  }

 private:
  const LineIndex& lines_;
  absl::flat_hash_map<const Op*, uint32_t> loop_of_;
  std::vector<std::pair<size_t, std::string>> stretches_ = {{0, "entry"}};
};

}  // namespace

absl::Status NativeCodeAvailability() {
  if (asmjit::Arch::kHost == asmjit::Arch::kX64) return absl::OkStatus();
  return absl::UnavailableError("native code needs an x86-64 CPU");
}

absl::StatusOr<NativeCode> NativeCode::Generate(const Program& program, const Options& options,
                                                const PassContext& context) {
  std::optional<PerfMap> perf_map;
  OpObserver observer;
  if (options.perf_map != nullptr) {
    perf_map.emplace(program, *options.perf_map);
    observer = [&](const Op& op, size_t offset) { perf_map->Note(op, offset); };
  }
  asmjit::CodeHolder code;
  absl::Status status = Assemble(code, Layout(program, context, options), observer);
  if (!status.ok()) return status;

  // Writable first and executable after, never both. The code has no address of its own in it.
  Mapping memory = MapZeroedPages(code.codeSize(), PROT_READ | PROT_WRITE, MAP_POPULATE);
  if (memory == nullptr ||
      code.copyFlattenedData(memory.get(), code.codeSize()) != asmjit::kErrorOk ||
      mprotect(memory.get(), code.codeSize(), PROT_READ | PROT_EXEC) != 0) {
    return absl::ErrnoToStatus(errno, "cannot get memory for native code");
  }
  if (perf_map) status = perf_map->Append(memory.get(), code);
  if (!status.ok()) return status;
  return NativeCode(std::move(memory));
}

absl::StatusOr<std::string> NativeCode::Listing(const Program& program, const Options& options,
                                                const LineIndex& lines) {
  asmjit::StringLogger logger;
  logger.setIndentation(asmjit::FormatIndentationGroup::kCode, 4);
  const auto comment = [&](const Op& op, size_t /*code_offset*/) {
    logger.log(
        absl::StrCat("; ", lines.Label(op.source), "  ", Describe(program, op), "\n").c_str());
  };
  const PassContext context = {options.passes};
  asmjit::CodeHolder code;
  const absl::Status status = Assemble(code, Layout(program, context, options), comment, &logger);
  if (!status.ok()) return status;
  return std::string(logger.data(), logger.dataSize());
}

}  // namespace bfbench
