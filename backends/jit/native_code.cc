#include "backends/jit/native_code.h"

#include <cstring>

#include "backends/jit/emit.h"
#include "backends/jit/pipeline.h"
#include "platform/platform.h"

namespace bfbench {

absl::Status NativeCodeAvailability() {
  if (jit::TargetFor(kHostCpu).arch == asmjit::Arch::kHost) return absl::OkStatus();
  return absl::UnavailableError("native code needs an x86-64 or AArch64 CPU");
}

absl::StatusOr<NativeCode> NativeCode::Generate(Program program, const Options& options,
                                                const PassContext& context,
                                                const jit::FuelExits& fuel_exits) {
  absl::StatusOr<lir::Function> function = jit::BuildGraph(program, context, options, fuel_exits);
  if (!function.ok()) return function.status();
  const std::vector<uint32_t> loops = jit::InnermostLoops(program);
  program = {};  // Encoding is where a huge program needs most memory.
  return Generate(*std::move(function), options, [&](int32_t origin) { return loops[origin]; });
}

absl::StatusOr<NativeCode> NativeCode::Generate(
    lir::Function function, const Options& options,
    absl::FunctionRef<uint32_t(int32_t origin)> source_of) {
  absl::StatusOr<lir::Function> staged = jit::PromoteCells(std::move(function), options);
  if (staged.ok()) staged = jit::Allocate(*std::move(staged), options);
  if (!staged.ok()) return staged.status();
  return Encode(*staged, options, source_of);
}

absl::StatusOr<NativeCode> NativeCode::Encode(
    const lir::Function& function, const Options& options,
    absl::FunctionRef<uint32_t(int32_t origin)> source_of) {
  if (options.cpu != kHostCpu) return absl::InvalidArgumentError("cannot run another CPU's code");
  NativeCode native;
  const jit::Target& target = jit::TargetFor(kHostCpu);
  jit::CodeBuffer code(target.arch, /*keeps_listing=*/false);
  native.entries_ = jit::Emit(function, target, options.vectors, code, [&](int32_t origin) {
    native.source_map_.Add(code.size(), source_of(origin));
  });
  if (absl::Status status = code.Finish(); !status.ok()) return status;

  // Writable first and executable after, never both.
  native.memory_ = MapZeroedPages(code.size(), PROT_READ | PROT_WRITE, platform::kPrefault);
  std::byte* const start = native.memory_.get();
  if (start != nullptr) std::memcpy(start, code.data(), code.size());
  if (start == nullptr || mprotect(start, code.size(), PROT_READ | PROT_EXEC) != 0) {
    return absl::ErrnoToStatus(errno, "cannot get memory for native code");
  }
  // Some CPUs do not fetch instructions through the cache that the copy went to.
  __builtin___clear_cache(reinterpret_cast<char*>(start),
                          reinterpret_cast<char*>(start + code.size()));
  if (options.perf_map == nullptr) return native;
  absl::Status status = native.source_map_.AppendToPerfMap({start, code.size()}, *options.perf_map);
  if (!status.ok()) return status;
  return native;
}

std::optional<uint32_t> NativeCode::SourceAt(const void* address) const {
  const uintptr_t offset =
      reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(memory_.get());
  return offset < memory_.get_deleter().bytes ? source_map_.SourceAt(offset) : std::nullopt;
}

}  // namespace bfbench
