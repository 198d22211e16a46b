// Plain structs as bytes, for a reply from a forked copy of this same program.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>

namespace bfbench {

template <typename Plain>
concept PlainData = std::is_trivially_copyable_v<Plain>;

std::string ToBytes(const PlainData auto& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <PlainData Plain>
Plain FromBytes(std::string_view bytes) {
  Plain value = {};
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

}  // namespace bfbench
