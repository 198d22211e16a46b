#pragma once

#include <cstdint>
#include <string_view>

namespace bfbench {

// FNV-1a, continuing from `hash`. Abseil's hashes differ between processes, so they cannot be kept.
constexpr uint64_t StableHash(std::string_view bytes, uint64_t hash = 0xcbf29ce484222325) {
  for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace bfbench
