// A program under construction. Its statements name cells, and the moves between them are worked
// out last, so that statements can be moved, changed and mirrored freely.
#pragma once

#include <string>
#include <vector>

#include "harness/fuzz/generate/dice.h"

namespace bfbench::fuzz {

class Draft {
 public:
  void Add(int cell, int amount) { Push({'+', cell, amount}); }
  void Read(int cell) { Push({',', cell}); }
  void Write(int cell) { Push({'.', cell}); }
  void Open(int cell) { Push({'[', cell}); }
  void Close(int cell) { Push({']', cell}); }
  // From here on, cell 0 is the one that was cell `distance`.
  void Shift(int distance) { Push({'>', 0, distance}); }

  void Clear(int cell);
  void Set(int cell, int value);
  // Empties `from`, adding `factor` times its value to `to`.
  void Transfer(int from, int to, int factor = 1);
  // The same, but restores `from` through `temporary`, which is zero.
  void Copy(int from, int to, int temporary, int factor = 1);
  void While(int cell, const Draft& body);
  // Runs `body` once if the cell is not zero, having cleared the cell.
  void If(int cell, const Draft& body);
  void Append(const Draft& other);

  bool Uses(int cell) const;

  // Changes the order of additions that stand side by side, which changes no result.
  void Reorder(Dice& dice);
  // Makes one small change that probably does change the result, on one of `cells`.
  void Spoil(Dice& dice, const std::vector<int>& cells);

  // With `direction` -1, left and right change places.
  std::string Spell(int direction) const;

 private:
  struct Statement {
    char command;
    int cell;
    int amount = 0;
  };

  // Out of line, since GCC 14 falsely warns of an overflow where several are inlined in a row.
  void Push(Statement statement);

  std::vector<Statement> statements_;
};

}  // namespace bfbench::fuzz
