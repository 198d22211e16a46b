#include "harness/fuzz/generate/stage.h"

namespace bfbench::fuzz {

int Stage::AnyByte() {
  switch (dice.Below(12)) {
    case 0: return dice.Among({127, 128, 129, 254, 255, 255});
    case 1: return dice.Below(256);
    case 2:
    case 3:
    case 4: return dice.Below(24);
    case 5: return 0;
    default: return dice.Below(7);
  }
}

void Stage::Drive(int cell, const Draft& body, const std::function<void(bool late)>& feed) {
  Drive(cell, dice.Between(2, dice.Among({4, 12, 12, 40})), body, feed);
}

void Stage::Drive(int cell, int trips, const Draft& body,
                  const std::function<void(bool late)>& feed) {
  draft.Read(cell);
  draft.Open(cell);
  draft.Append(body);
  draft.Read(cell);
  draft.Close(cell);
  const int first_late = dice.Between(trips / 2, trips);
  for (int trip = 0; trip < trips; ++trip) {
    Feed(1);
    feed(trip >= first_late);
  }
  Feed(0);
}

}  // namespace bfbench::fuzz
