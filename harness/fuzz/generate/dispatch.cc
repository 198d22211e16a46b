#include "harness/fuzz/generate/dispatch.h"

#include <numeric>
#include <utility>
#include <vector>

namespace bfbench::fuzz {
namespace {

// Runs `arm` if the flag is set, and clears the flag first.
void AppendArm(Draft& draft, int flag, const Draft& arm, int closes_on) {
  draft.Open(flag);
  draft.Add(flag, -1);
  draft.Append(arm);
  draft.Close(closes_on);
}

// Each level counts the selector down, and the deepest level that is reached takes the flag.
Draft NestedChain(int selector, std::span<const Draft> arms) {
  const int flag = selector + 1;
  Draft draft;
  draft.Add(flag, 1);
  for (size_t level = 0; level < arms.size(); ++level) {
    draft.Open(selector);
    draft.Add(selector, -1);
  }
  draft.Clear(selector);
  draft.Add(flag, -1);
  for (auto arm = arms.rbegin(); arm != arms.rend(); ++arm) {
    draft.Close(selector);
    AppendArm(draft, flag, *arm, flag);
  }
  return draft;
}

// One test for zero after another, with the selector adjusted between them. A test either parks the
// selector in the spare cell, or steers by ending its loop on another cell.
Draft FlatChain(Dice& dice, int selector, std::span<const Draft> arms) {
  const int flag = selector + 1;
  const int spare = selector + 2;
  const bool steers = dice.OneIn(2);
  std::vector<int> keys(arms.size());
  std::iota(keys.begin(), keys.end(), 0);
  if (dice.OneIn(4)) dice.Shuffle(keys.begin(), keys.end());

  Draft draft;
  int subtracted = 0;
  for (const int key : keys) {
    draft.Add(selector, std::exchange(subtracted, key) - key);
    draft.Add(flag, 1);
    draft.Open(selector);
    draft.Add(flag, -1);
    if (steers) {
      draft.Close(flag);
      draft.Shift(1);
    } else {
      draft.Transfer(selector, spare);
      draft.Close(selector);
      draft.Transfer(spare, selector);
    }
    AppendArm(draft, flag, arms[key], steers ? spare : flag);
  }
  draft.Add(selector, subtracted);
  draft.Clear(selector);
  return draft;
}

}  // namespace

Draft Switch(Dice& dice, int selector, std::span<const Draft> arms) {
  return dice.OneIn(3) ? NestedChain(selector, arms) : FlatChain(dice, selector, arms);
}

}  // namespace bfbench::fuzz
