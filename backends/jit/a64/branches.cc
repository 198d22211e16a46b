#include "backends/jit/a64/branches.h"

#include "frontend/hash_map.h"

namespace bfbench::jit::a64 {
namespace {

// Each is less by far more than the code of one instruction of the LIR, with its alignment.
constexpr size_t kSlack = 4096;
constexpr size_t kConditionalReach = (size_t{1} << 20) - kSlack;
constexpr size_t kPlainReach = (size_t{1} << 27) - kSlack;

}  // namespace

void Branches::Always(const Label& target) { as_.b(code_.Latest(target)); }

void Branches::If(CondCode condition, const Label& target) {
  Conditional(target, [&](bool is_turned, const Label& label) {
    as_.b(is_turned ? Opposite(condition) : condition, label);
  });
}

void Branches::IfZero(const Gp& tested, bool when_zero, const Label& target) {
  Conditional(target, [&](bool is_turned, const Label& label) {
    when_zero != is_turned ? as_.cbz(tested, label) : as_.cbnz(tested, label);
  });
}

void Branches::Conditional(const Label& target,
                           absl::FunctionRef<void(bool is_turned, const Label& label)> branch) {
  const std::optional<size_t> offset = code_.OffsetOf(target);
  if (!offset) forwards_.push_back({code_.size(), target});
  if (!offset || code_.size() - *offset < kConditionalReach) {
    return branch(/*is_turned=*/false, code_.Latest(target));
  }
  const Label past = code_.NewLabel();
  branch(/*is_turned=*/true, past);
  Always(target);
  code_.Bind(past);
}

void Branches::KeepInReach() {
  if (code_.size() >= kPlainReach) {
    code_.Fail(absl::StatusCode::kResourceExhausted, "AArch64 jumps span only 128 MiB of it");
  }
  while (!forwards_.empty() && code_.OffsetOf(forwards_.front().target)) forwards_.pop_front();
  if (forwards_.empty() || code_.size() - forwards_.front().offset < kConditionalReach) return;

  // Veneers come in the order of their branches and lie no further apart, so all are in reach.
  const Label past = code_.NewLabel();
  as_.b(past);
  HashSet<uint32_t> served;
  for (const auto& [offset, target] : forwards_) {
    if (code_.OffsetOf(target) || !served.insert(target.id()).second) continue;
    code_.Intercept(target);
    Always(target);
  }
  forwards_.clear();
  code_.Bind(past);
}

}  // namespace bfbench::jit::a64
