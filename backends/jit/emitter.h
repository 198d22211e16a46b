// What each CPU's folder provides.
#pragma once

#include <asmjit/core.h>

#include <functional>

#include "backends/jit/layout.h"

namespace bfbench {

// Told of each op just before its code, with the offset that the code will have in the hot section.
// Code that rarely runs goes elsewhere, and leaves that offset where it is.
using OpObserver = std::function<void(const Op& op, size_t code_offset)>;

// Emits a function with the signature of NativeCode::Run. Errors go to the holder's handler.
void EmitX86(asmjit::CodeHolder& code, const Layout& layout, const OpObserver& observer);

}  // namespace bfbench
