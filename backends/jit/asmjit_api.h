// The calls to asmjit, other than instructions and operands, whose spelling differs between its
// versions.
#pragma once

#include <asmjit/core.h>

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace bfbench::jit {

using asmjit::Label;

inline asmjit::arm::CondCode Opposite(asmjit::arm::CondCode condition) {
  return asmjit::arm::negateCond(condition);
}

// Machine code in the making, in one section that holds no address of its own.
class CodeBuffer final : asmjit::ErrorHandler {
 public:
  CodeBuffer(asmjit::Arch arch, bool keeps_listing) {
    code_.init(asmjit::Environment(arch));
    code_.setErrorHandler(this);
    logger_.setIndentation(asmjit::FormatIndentationGroup::kCode, 4);
    if (keeps_listing) code_.setLogger(&logger_);
  }

  // `assembler` is to write all the code.
  void Attach(asmjit::BaseAssembler& assembler) {
    assembler_ = &assembler;
    code_.attach(assembler_);
    // Else alignment is padded with one-byte no-ops, which each take a turn to run.
    assembler.addEncodingOptions(asmjit::EncodingOptions::kOptimizedAlign);
#ifndef NDEBUG
    assembler.addDiagnosticOptions(asmjit::DiagnosticOptions::kValidateAssembler);
#endif
  }

  Label NewLabel() { return assembler_->newLabel(); }
  void Bind(const Label& label) { assembler_->bind(Latest(label)); }
  // Nothing until the label is bound.
  std::optional<size_t> OffsetOf(const Label& label) const {
    const Label latest = Latest(label);
    return code_.isLabelBound(latest) ? std::optional(code_.labelOffset(latest)) : std::nullopt;
  }

  // The jumps so far to an unbound label land here instead. Later ones must go to Latest(label).
  void Intercept(const Label& label) {
    Bind(label);
    replacements_[label.id()] = NewLabel();
  }
  Label Latest(const Label& label) const {
    if (replacements_.empty()) return label;
    const auto found = replacements_.find(label.id());
    return found == replacements_.end() ? label : found->second;
  }

  void AlignCode(uint32_t bytes) { assembler_->align(asmjit::AlignMode::kCode, bytes); }
  void AlignData(uint32_t bytes) { assembler_->align(asmjit::AlignMode::kZero, bytes); }
  void Embed(std::span<const uint8_t> bytes) { assembler_->embed(bytes.data(), bytes.size()); }
  // Four bytes: how far `label` is past `base`.
  void EmbedDistance(const Label& label, const Label& base) {
    assembler_->embedLabelDelta(Latest(label), base, sizeof(int32_t));
  }
  void Comment(const std::string& line) { logger_.log(absl::StrCat("; ", line, "\n").c_str()); }

  void Fail(absl::StatusCode code, const char* why) {
    status_.Update({code, absl::StrCat("cannot generate code: ", why)});
  }

  // Call this last.
  absl::Status Finish() {
    if (code_.hasUnresolvedLinks()) Fail(absl::StatusCode::kInternal, "a jump is out of reach");
    // This fills in the distances to labels that were not yet bound.
    if (status_.ok() && code_.relocateToBase(0) != asmjit::kErrorOk) {
      Fail(absl::StatusCode::kInternal, "a table is out of reach");
    }
    return status_;
  }

  size_t size() const { return code_.textSection()->bufferSize(); }
  const uint8_t* data() const { return code_.textSection()->data(); }
  std::string listing() const { return {logger_.data(), logger_.dataSize()}; }

 private:
  // Without a handler, asmjit carries on after an instruction that it cannot encode.
  void handleError(asmjit::Error error, const char* message,
                   asmjit::BaseEmitter* /*origin*/) override {
    Fail(error == asmjit::kErrorOutOfMemory ? absl::StatusCode::kResourceExhausted
                                            : absl::StatusCode::kInternal,
         message);
  }

  asmjit::StringLogger logger_;
  asmjit::CodeHolder code_;
  asmjit::BaseAssembler* assembler_ = nullptr;
  absl::flat_hash_map<uint32_t, Label>
      replacements_;  // By the id of the label that was made first.
  absl::Status status_;
};

}  // namespace bfbench::jit
