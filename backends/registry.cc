#include "backends/registry.h"

#include <algorithm>
#include <array>

namespace bfbench {
namespace {

constexpr std::array kBackends = {
#define BFBENCH_BACKEND(backend) &(backend),
    BFBENCH_BACKENDS(BFBENCH_BACKEND)
#undef BFBENCH_BACKEND
};

}  // namespace

std::span<const Backend* const> Backends() { return kBackends; }

const Backend* FindBackend(std::string_view name) {
  const auto* found = std::ranges::find(kBackends, name, &Backend::name);
  return found == kBackends.end() ? nullptr : *found;
}

bool IsInAll(const Backend& backend) {
  return !backend.needs_outside_program && backend.availability().ok();
}

const Backend& FastestBackend() {
  return **std::find_if(kBackends.rbegin(), kBackends.rend(),
                        [](const Backend* backend) { return IsInAll(*backend); });
}

}  // namespace bfbench
