// The calls to asmjit, other than instructions and operands, whose spelling differs between its
// versions.
#pragma once

#include <asmjit/core.h>

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "frontend/hash_map.h"

// Version 1.18 renamed every function to snake case.
#if ASMJIT_LIBRARY_VERSION < 0x011200
#define SPELLING(before, since) before
#else
#define SPELLING(before, since) since
#endif

namespace bfbench::jit {

using asmjit::Label;

inline asmjit::arm::CondCode Opposite(asmjit::arm::CondCode condition) {
  return asmjit::arm::SPELLING(negateCond, negate_cond)(condition);
}

// Machine code in the making, in one section that holds no address of its own.
class CodeBuffer final : asmjit::ErrorHandler {
 public:
  CodeBuffer(asmjit::Arch arch, bool keeps_listing) {
    if (code_.init(asmjit::Environment(arch)) != asmjit::kErrorOk) {
      Fail(absl::StatusCode::kResourceExhausted, "out of memory");
    }
    code_.SPELLING(setErrorHandler, set_error_handler)(this);
    logger_.SPELLING(setIndentation, set_indentation)(asmjit::FormatIndentationGroup::kCode, 4);
    if (keeps_listing) code_.SPELLING(setLogger, set_logger)(&logger_);
  }

  // A buffer that has failed from the start can take no code.
  bool has_failed() const { return !status_.ok(); }

  // `assembler` is to write all the code.
  void Attach(asmjit::BaseAssembler& assembler) {
    assembler_ = &assembler;
    code_.attach(assembler_);
    // Else alignment is padded with one-byte no-ops, which each take a turn to run.
    assembler.SPELLING(addEncodingOptions,
                       add_encoding_options)(asmjit::EncodingOptions::kOptimizedAlign);
#ifndef NDEBUG
    assembler.SPELLING(addDiagnosticOptions,
                       add_diagnostic_options)(asmjit::DiagnosticOptions::kValidateAssembler);
#endif
  }

  Label NewLabel() { return assembler_->SPELLING(newLabel, new_label)(); }
  void Bind(const Label& label) { assembler_->bind(Latest(label)); }
  // Nothing until the label is bound.
  std::optional<size_t> OffsetOf(const Label& label) const {
    const Label latest = Latest(label);
    if (!code_.SPELLING(isLabelBound, is_label_bound)(latest)) return std::nullopt;
    return code_.SPELLING(labelOffset, label_offset)(latest);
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
    assembler_->SPELLING(embedLabelDelta, embed_label_delta)(Latest(label), base, sizeof(int32_t));
  }
  void Comment(const std::string& line) { logger_.log(absl::StrCat("; ", line, "\n").c_str()); }

  void Fail(absl::StatusCode code, const char* why) {
    status_.Update({code, absl::StrCat("cannot generate code: ", why)});
  }

  // Call this last.
  absl::Status Finish() {
    if (HasUnresolvedJumps()) Fail(absl::StatusCode::kInternal, "a jump is out of reach");
    // This fills in the distances to labels that were not yet bound.
    if (status_.ok() && code_.SPELLING(relocateToBase, relocate_to_base)(0) != asmjit::kErrorOk) {
      Fail(absl::StatusCode::kInternal, "a table is out of reach");
    }
    return status_;
  }

  size_t size() const { return Text().SPELLING(bufferSize, buffer_size)(); }
  const uint8_t* data() const { return Text().data(); }
  std::string listing() const { return {logger_.data(), logger_.SPELLING(dataSize, data_size)()}; }

 private:
  bool HasUnresolvedJumps() const {
#if ASMJIT_LIBRARY_VERSION < 0x011100
    return code_.hasUnresolvedLinks();
#else
    return code_.SPELLING(hasUnresolvedFixups, has_unresolved_fixups)();
#endif
  }

  const asmjit::Section& Text() const { return *code_.SPELLING(textSection, text_section)(); }

  // Without a handler, asmjit carries on after an instruction that it cannot encode.
  void SPELLING(handleError, handle_error)(asmjit::Error error, const char* message,
                                           asmjit::BaseEmitter* /*origin*/) override {
    const bool is_full = error == asmjit::SPELLING(kErrorOutOfMemory, Error::kOutOfMemory);
    Fail(is_full ? absl::StatusCode::kResourceExhausted : absl::StatusCode::kInternal, message);
  }

  asmjit::StringLogger logger_;
  asmjit::CodeHolder code_;
  asmjit::BaseAssembler* assembler_ = nullptr;
  HashMap<uint32_t, Label> replacements_;  // By the id of the label that was made first.
  absl::Status status_;
};

}  // namespace bfbench::jit

#undef SPELLING
