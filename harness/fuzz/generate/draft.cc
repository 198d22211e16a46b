#include "harness/fuzz/generate/draft.h"

#include <algorithm>

#include "harness/fuzz/specimen.h"

namespace bfbench::fuzz {

void Draft::Push(Statement statement) { statements_.push_back(statement); }

void Draft::Clear(int cell) {
  Open(cell);
  Add(cell, -1);
  Close(cell);
}

void Draft::Transfer(int from, int to, int factor) {
  Open(from);
  Add(from, -1);
  Add(to, factor);
  Close(from);
}

void Draft::Set(int cell, int value) {
  Clear(cell);
  Add(cell, value);
}

void Draft::Copy(int from, int to, int temporary, int factor) {
  Open(from);
  Add(from, -1);
  Add(to, factor);
  Add(temporary, 1);
  Close(from);
  Transfer(temporary, from);
}

void Draft::While(int cell, const Draft& body) {
  Open(cell);
  Append(body);
  Close(cell);
}

void Draft::If(int cell, const Draft& body) {
  Open(cell);
  Clear(cell);
  Append(body);
  Close(cell);
}

void Draft::Append(const Draft& other) {
  statements_.insert(statements_.end(), other.statements_.begin(), other.statements_.end());
}

bool Draft::Uses(int cell) const {
  return std::ranges::find(statements_, cell, &Statement::cell) != statements_.end();
}

void Draft::Reorder(Dice& dice) {
  const auto adds = [](const Statement& statement) { return statement.command == '+'; };
  for (auto last = statements_.begin(); last != statements_.end();) {
    const auto first = std::find_if(last, statements_.end(), adds);
    last = std::find_if_not(first, statements_.end(), adds);
    dice.Shuffle(first, last);
  }
}

void Draft::Spoil(Dice& dice, const std::vector<int>& cells) {
  if (statements_.empty()) return;
  const auto victim = statements_.begin() + dice.Below(statements_.size());
  // Mostly a cell that the idiom depends on.
  const int cell = dice.OneIn(4) ? dice.Among(cells) : dice.Among(statements_).cell;
  if (victim->command == '+' && !dice.OneIn(3)) {
    const Statement original = *victim;
    switch (dice.Below(5)) {
      case 0: victim->amount += dice.EitherSign(1); break;
      case 1: victim->amount *= dice.Among({-1, 2, 3}); break;
      case 2: victim->cell = cell; break;
      case 3: statements_.erase(victim); break;
      default:
        statements_.erase(victim);
        statements_.insert(statements_.begin() + dice.Below(statements_.size() + 1), original);
    }
    return;
  }
  Draft extra;
  switch (dice.Below(12)) {
    case 0: extra.Read(cell); break;
    case 1: extra.Shift(dice.EitherSign(1)); break;
    case 2:
    case 3: extra.Write(cell); break;
    case 4:
    case 5: extra.Clear(cell); break;
    case 6:
    case 7: extra.Transfer(cell, dice.Among(cells)); break;
    default: extra.Add(cell, dice.EitherSign(1));
  }
  statements_.insert(victim, extra.statements_.begin(), extra.statements_.end());
}

std::string Draft::Spell(int direction) const {
  std::string source;
  int pointer = 0;
  for (const auto& [command, cell, amount] : statements_) {
    if (command == '>') {
      pointer -= amount;
      continue;
    }
    if (cell != pointer) source += Moves(int64_t{direction} * (cell - pointer));
    pointer = cell;
    if (command == '+') {
      source += Repeated(amount, '+', '-');
    } else {
      source += command;
    }
  }
  return source;
}

}  // namespace bfbench::fuzz
