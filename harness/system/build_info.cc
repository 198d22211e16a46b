#include "harness/system/build_info.h"

#include "absl/base/config.h"
#include "absl/strings/str_cat.h"

namespace bfbench {
namespace {

#ifdef ABSL_HAVE_ADDRESS_SANITIZER
constexpr bool kSanitized = true;
#else
constexpr bool kSanitized = false;
#endif

}  // namespace

std::string Version() { return BFBENCH_VERSION; }

std::string Commit() { return BFBENCH_COMMIT; }

std::string CompilerName() {
#ifdef __clang__
  return absl::StrCat("clang ", __clang_major__, ".", __clang_minor__, ".", __clang_patchlevel__);
#else
  return "gcc " __VERSION__;
#endif
}

std::string BuildType() {
  return absl::StrCat(BFBENCH_BUILD_TYPE, kSanitized ? "+sanitizers" : "");
}

bool IsFitForTiming() {
#if defined(__OPTIMIZE__) && defined(NDEBUG)
  return !kSanitized;
#else
  return false;
#endif
}

}  // namespace bfbench
