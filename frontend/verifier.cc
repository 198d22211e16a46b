#include "frontend/verifier.h"

#include "absl/strings/str_cat.h"
#include "frontend/hash_map.h"

namespace bfbench {
namespace {

// Both return what is wrong, or null.

const char* FaultIn(const Update& update, CellWidth width) {
  if (update.nodes.size() > Update::kMaxNodes) return "the update has too many nodes";
  for (size_t index = 0; index < update.nodes.size(); ++index) {
    const Node& node = update.nodes[index];
    for (int i = 0; i < OperandCount(node.kind); ++i) {
      if (node.operands()[i] >= index) return "a node uses one that does not come before it";
    }
    if (node.kind != NodeKind::kLookup) continue;
    if (width.bits() != 8) return "only bytes can be looked up";
    if (node.constant < 0 || node.constant >= std::ssize(update.tables)) {
      return "a look-up names no table";
    }
  }
  HashSet<int32_t> stored;
  for (const Store& store : update.stores) {
    if (store.node >= update.nodes.size()) return "a store names no node";
    if (!stored.insert(store.offset).second) return "a cell is stored twice";
  }
  return nullptr;
}

const char* FaultIn(const Program& program, int32_t index, std::vector<int32_t>& open) {
  const Op& op = program.ops[index];
  if (op.opens()) open.push_back(index);
  if (op.closes()) {
    if (open.empty()) return "it closes nothing";
    const Op& opener = program.ops[open.back()];
    if (op.arg != open.back() || opener.arg != index) return "the brackets are not linked";
    open.pop_back();
    if ((opener.kind == OpKind::kLoop) != (op.kind == OpKind::kEndLoop)) {
      return "it closes the other kind of bracket";
    }
    if (op.kind == OpKind::kEndLoop && op.offset != opener.offset) {
      return "the loop's ends test different cells";
    }
  }
  if (op.kind == OpKind::kScan && op.arg == 0) return "the scan has no stride";
  if (op.kind == OpKind::kExit && program.starts_on_blank_tape) return "only fragments have exits";
  if (op.kind != OpKind::kUpdate) return nullptr;
  if (op.arg < 0 || op.arg >= std::ssize(program.updates)) return "it names no update";
  return FaultIn(program.updates[op.arg], program.width());
}

}  // namespace

absl::Status Verify(const Program& program) {
  std::vector<int32_t> open;
  for (int32_t index = 0; index < std::ssize(program.ops); ++index) {
    if (const char* fault = FaultIn(program, index, open)) {
      return absl::InternalError(absl::StrCat("op ", index, ": ", fault));
    }
  }
  if (open.empty()) return absl::OkStatus();
  return absl::InternalError(absl::StrCat("op ", open.back(), ": it is never closed"));
}

}  // namespace bfbench
