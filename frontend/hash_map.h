// Abseil's hash tables, made safe to destroy after memory has run out. Abseil's own are not: a
// table that fails to grow is left with its new capacity and its old storage. A host that embeds
// bfbench has to get an error then, and not a corrupt heap.
#pragma once

#include <initializer_list>
#include <memory>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"

namespace bfbench {

// If an insertion throws, the table is left empty and what it held is leaked.
template <typename Table>
class ExceptionSafe : public Table {
 public:
  using Key = typename Table::key_type;
  using Element = typename Table::value_type;

  ExceptionSafe() = default;
  ExceptionSafe(std::initializer_list<Element> elements) {
    insert(elements.begin(), elements.end());
  }
  ExceptionSafe(const ExceptionSafe& other) : Table() {
    reserve(other.size());
    insert(other.begin(), other.end());
  }
  ExceptionSafe(ExceptionSafe&&) noexcept = default;
  ExceptionSafe& operator=(ExceptionSafe other) noexcept {
    Table::swap(other);
    return *this;
  }

#define BFBENCH_GUARDED(method)                                                         \
  template <typename... Arguments>                                                      \
  auto method(Arguments&&... arguments) {                                               \
    return Guard([&] { return Table::method(std::forward<Arguments>(arguments)...); }); \
  }
  BFBENCH_GUARDED(emplace)
  BFBENCH_GUARDED(insert)
  BFBENCH_GUARDED(insert_or_assign)
  BFBENCH_GUARDED(reserve)
  BFBENCH_GUARDED(try_emplace)
#undef BFBENCH_GUARDED

  auto& operator[](const Key& key) { return try_emplace(key).first->second; }
  auto& operator[](Key&& key) { return try_emplace(std::move(key)).first->second; }

 private:
  template <typename Change>
  auto Guard(Change change) {
    try {
      return change();
    } catch (...) {
      std::construct_at(static_cast<Table*>(this));
      throw;
    }
  }
};

template <typename Key, typename Value>
using HashMap = ExceptionSafe<absl::flat_hash_map<Key, Value>>;

template <typename Key>
using HashSet = ExceptionSafe<absl::flat_hash_set<Key>>;

}  // namespace bfbench
