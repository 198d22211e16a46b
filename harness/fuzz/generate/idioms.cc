#include "harness/fuzz/generate/idioms.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace bfbench::fuzz {
namespace {

// Idioms are spelt with letters for cells, so that one spelling serves every layout.
//
//   a b c d q x   select an operand           r t u v f z y   select a temporary
//   + - , [       act on the selected cell    ]   closes on the cell that its loop opened on
//   )   closes on the selected cell instead   =   takes the pointer to be on x
//   #   adds any amount                       $   adds one small amount, the same each time
//   %   steps a counter, mostly by -1         ~   an effect, the same each time
//   *   an effect, or nothing                 ?   another idiom
//
// `x[ A z) = f[ B y)` runs A if x is nonzero and otherwise B, and its loops only seem to move: y is
// as far from z as f is from x, so both paths end on y. Where there is no z, f stands in for it.
constexpr std::string_view kOperandLetters = "abcdqx";

constexpr std::array kCounting = {
    "a[%]",
    "a[% b#]",
    "a[% b# c# d#]",
    "a[- b+ t+] t[- a+]",
    "b[-] t[-] a[- b# t+] t[- a+]",
    "a[- t+] b[- a+] t[- b+]",
    "a[- t#] t[% b#]",
    "a[% b[-] b#]",
    "a[% b[- c#] *]",
    "a[% t$ t[- q#]]",
    "a[% ?]",
    "a[? a- *]",
};

constexpr std::array kPolynomials = {
    "a[% b[- q# t+] t[- b+] *]",
    "a[t[-] b[- t+] t[- b+ q# c#] a%]",
    "a[a[- q+ t+] t[- a+] a%]",
    "a[% a[- q# t+] t[- a+]]",
    "a[% b# b[- q# t+] t[- b+]]",
    "a[- b[- q+ t+] t[- b+] b# c[- b+ t+] t[- c+]]",
    "a[- t+ u+] t[- u[- q+ v+] v[- u+]] u[- a+]",
    "a[% b[- u+ c[- q# t+] t[- c+]] u[- b+]]",
    "a[- c[-] b[- c+ t+] t[- b+] b#]",
    "a[- c[- q+] b[- c+ t+] t[- b+]]",
    "a[- b[- t$] t[- b+]]",
    "a[- b[- t+] c[- b+ t+] t[- c+]]",
    "a[- b[- t+] c[- b+] t[- c+]]",
    "a[% t$ b[- t- q#] t[- b+]]",
};

constexpr std::array kConditions = {
    "a[* * a[-]]",
    "a[a[- b#] *]",
    "a[? a[-]]",
    "a[- t+ u+] u[- a+] t[* t[-]]",
    "t+ a[t- a[-]] t[a+ t-]",
    "t+ a[* t- a[- u+]] u[- a+] t[* t-]",
    "t[-]+ a[? t- a[-]] t[- ?]",
    "a[b[q# b[-]] a[-]]",
    "a[t+ a[-]] b[t+ b[-]] t[* t[-]]",
    "a[- b-] t+ b[t- b[-]] t[* t-]",
    "a[b[-] c[- b+] a[-]]",
    "a[* a[-] b[- a+]]",
    "a[a[- t+] * t[- a+] a%]",
    "a[* a[-] a,]",
    "a[a[-] b[a+ b[-]] *]",
    "f+ x[* f-) = f[* f- y)",
    "f+ x[? f-) = f[- ? y)",
    "f+ x[* z) = f[* y) f-",
};

constexpr std::array kDivisions = {
    "a[- f+ x- x[z) = f[f[- x+] q+ y)]",
    "a[- x- x[f+ z) = f[f+ f[- x+] q+ y)]",
    "a[- c+ x- x[f+ z) = f[f+ f[- x+] q# y)]",
    "x[-]$ a[- x- x[f+ z) = f[f+ f[- x+] q+ y)]",
    "f+ a[- x- x[f+ z) = f[f[- x+] f+ q+ y)] f-",
    "a[- r+ x- f+ x[f-) = f[r[- x+] q+ f- y)]",
    "x[-]$ a[% x- f+ x[f-) = f[x$ q+ * f- y)]",
    "a[- r+ b- t+ b[t- b[- u+]] u[- b+] t[r[- b+] q+ t-]]",
    "a[r+ b- b[- u+ v+] v[- b+] t+ u[t- u[-]] t[- r[- b+] q+] a-]",
    "r$ a[- r- t+ r[t- r[- u+]] u[- r+] t[r$ q+ t-]]",
    "a[- r+ r[- u- v+] v[- r+] b[- u+ v+] v[- b+] t+ u[t- u[-]] t[r[-] q+ t-]]",
    "a[- x- f+ x[f-) = f[b[- x+ t+] t[- b+] q+ f- y)]",
    "a[- t+ r[- t- q+] t[- r+]]",
    "a[- x+ f+ x[f-) = f[q+ f- y)]",
};

constexpr std::array kComparisons = {
    "a[- f+ x[- f-) = f[q+ a[-] f- y)]",
    "a[f+ x[- f-) = f[q# f- y) a-]",
    "f+ a[- x[- z) = f[q+ y)] f-",
    "a[- t+ b[- t- b[- u+]] u[- b+] t[q+ t-]]",
    "a[b[- q+ b[- u+]] u[- b+] a-]",
    "a[- b- t+ b[- u+ v+] v[- b+] u[t- u[-]] t[- a[- q+]]]",
    "a[b[- t+ u+ a[u- a- a[- v+]] v[- a+] u[r+ u-]] t[- b+] q+]",
    "x[b[- t+ f+ x[- f-) = f[r+ f- y)] t[- b+] q+]",
    "a[b[- a- t+] t[- b+] q+]",
};

// Ifs within ifs, each of which takes one from the same cell.
std::string Chain(Dice& dice) {
  const int depth = dice.OneIn(8) ? dice.Between(12, 40) : dice.Between(2, 11);
  const char* level = dice.Among({"a[-", "a[- b+", "a[- ~", "a[~ a-", "a[- b$ c-", "a[+ b+",
                                  "a[-- b+", "a[- b#", "a[- *", "a[- b[-]$"});
  const char* bottom = dice.Among({"a[-]", "a[- b+]", "b[-] q+ a[- b+]", "b# q+ a[-]", "* a[% c#]",
                                   "t[-] a[-]", "q+", "? a[-]"});
  const bool has_cases = dice.OneIn(5);
  std::string spelling = has_cases ? "t+" : "";
  for (int i = 0; i < depth; ++i) spelling += level;
  spelling += bottom;
  for (int i = 0; i < depth; ++i) spelling += has_cases && i > 0 ? "t[- q#]]" : "]";
  return spelling;
}

int AnyAmount(Dice& dice) {
  if (dice.OneIn(60)) return dice.EitherSign(dice.Among({127, 128, 129, 255, 256, 257}));
  return dice.OneIn(2) ? 1 : dice.EitherSign(dice.Between(1, dice.OneIn(4) ? 17 : 4));
}

int CounterStep(Dice& dice) {
  return dice.Percent(65) ? -1 : dice.Among({1, 1, -3, -3, 3, -5, -7, -2, -2, 2, -4, -6});
}

// Turns one spelling into statements.
class Speller {
 public:
  Speller(Dice& dice, const Frame& frame, int depth)
      : dice_(dice), frame_(frame), unused_(frame), depth_(depth) {}

  Draft Expand(std::string_view spelling) && {
    BindAll(spelling);
    const int amount = dice_.Between(1, 10);
    for (const char symbol : spelling) {
      switch (symbol) {
        case ' ': break;
        case '+': draft_.Add(selected_, 1); break;
        case '-': draft_.Add(selected_, -1); break;
        case ',': draft_.Read(selected_); break;
        case '#': draft_.Add(selected_, AnyAmount(dice_)); break;
        case '$': draft_.Add(selected_, amount); break;
        case '%': draft_.Add(selected_, CounterStep(dice_)); break;
        case '[':
          open_.push_back(selected_);
          draft_.Open(selected_);
          break;
        case ']': selected_ = open_.back(); [[fallthrough]];
        case ')':
          open_.pop_back();
          draft_.Close(selected_);
          break;
        case '=': draft_.Shift(selected_ - Cell('x')); break;
        case '~':
        case '*':
        case '?': draft_.Append(Filling(symbol)); break;
        default: selected_ = Cell(symbol);
      }
    }
    return std::move(draft_);
  }

 private:
  int& Cell(char letter) { return cells_[letter - 'a']; }

  // Letters share a cell only when the frame has too few.
  int Take(std::vector<int> Frame::*kind) {
    std::vector<int>& unused = unused_.*kind;
    if (unused.empty()) return dice_.Among(frame_.*kind);
    std::swap(unused[dice_.Below(unused.size())], unused.back());
    const int cell = unused.back();
    unused.pop_back();
    return cell;
  }

  void BindAll(std::string_view spelling) {
    const auto has = [&](char letter) { return spelling.find(letter) != std::string_view::npos; };
    for (const char letter : kOperandLetters) {
      if (has(letter)) Cell(letter) = Take(&Frame::operands);
    }
    for (const char letter : std::string_view("rtuvfz")) {
      if (has(letter)) Cell(letter) = Take(&Frame::temporaries);
    }
    if (!has('y')) return;
    // Tries other flags until y falls on a cell that should be zero.
    for (int attempt = 0; attempt < 4; ++attempt) {
      if (attempt > 0 && !unused_.temporaries.empty()) Cell('f') = Take(&Frame::temporaries);
      Cell('y') = Cell(has('z') ? 'z' : 'f') + Cell('f') - Cell('x');
      if (std::ranges::count(frame_.operands, Cell('y')) == 0) break;
    }
    std::erase(unused_.temporaries, Cell('y'));
  }

  // Mostly on cells that the idiom itself leaves alone.
  Draft Filling(char symbol) {
    const bool apart = !unused_.operands.empty() && !unused_.temporaries.empty() && !dice_.OneIn(8);
    const Frame& frame = apart ? unused_ : frame_;
    if (symbol == '?' && depth_ > 0) return Idiom(dice_, frame, depth_ - 1);
    if (symbol != '~') return dice_.OneIn(4) ? Draft() : Effect(dice_, frame);
    if (!uniform_) uniform_ = Effect(dice_, frame);
    return *uniform_;
  }

  Dice& dice_;
  const Frame& frame_;
  Frame unused_;
  int depth_;
  std::array<int, 26> cells_ = {};
  int selected_ = 0;
  std::vector<int> open_;
  std::optional<Draft> uniform_;
  Draft draft_;
};

std::string AnySpelling(Dice& dice) {
  switch (dice.Below(8)) {
    case 0:
    case 1: return dice.Among(kCounting);
    case 2: return dice.Among(kPolynomials);
    case 3:
    case 4: return dice.Among(kConditions);
    case 5: return dice.Among(kDivisions);
    case 6: return dice.OneIn(2) ? dice.Among(kComparisons) : dice.Among(kPolynomials);
    default: return dice.OneIn(3) ? dice.Among(kComparisons) : Chain(dice);
  }
}

int AnyCell(Dice& dice, const Frame& frame) {
  return dice.Among(dice.OneIn(4) ? frame.temporaries : frame.operands);
}

}  // namespace

Draft Idiom(Dice& dice, const Frame& frame, int depth) {
  Draft draft = Speller(dice, frame, depth).Expand(AnySpelling(dice));
  if (dice.OneIn(2)) draft.Reorder(dice);
  while (dice.Percent(28)) draft.Spoil(dice, frame.operands);
  return draft;
}

Draft Effect(Dice& dice, const Frame& frame) {
  const int cell = dice.Among(frame.operands);
  const int other = dice.Among(frame.operands);
  Draft draft;
  switch (dice.Below(10)) {
    case 0: draft.Write(cell); break;
    case 1: draft.Clear(cell); break;
    case 2:
    case 3:
      if (cell != other) draft.Transfer(cell, other, AnyAmount(dice));
      break;
    case 4: draft.Clear(cell); [[fallthrough]];
    default: draft.Add(cell, AnyAmount(dice));
  }
  return draft;
}

Draft Block(Dice& dice, const Frame& frame) {
  std::vector<int> ring = frame.operands;
  dice.Shuffle(ring.begin(), ring.end());
  ring.push_back(dice.Among(frame.temporaries));
  const int mixing = dice.Among({0, 20, 70});
  Draft draft;
  for (int round = dice.Between(1, 2); round > 0; --round) {
    int hole = ring.back();
    for (const int cell : ring) {
      draft.Open(cell);
      draft.Add(cell, -1);
      draft.Add(hole, dice.Percent(mixing) ? AnyAmount(dice) : 1);
      if (const int other = dice.Among(frame.operands); other != cell && dice.Percent(mixing)) {
        draft.Add(other, AnyAmount(dice));
      }
      draft.Close(cell);
      if (dice.Percent(mixing / 4)) draft.Append(Effect(dice, frame));
      hole = cell;
    }
  }
  return draft;
}

Draft Nest(Dice& dice, const Frame& frame, int depth) {
  const int cell = frame.operands[dice.OneIn(4) ? dice.Below(frame.operands.size()) : depth % 2];
  const bool is_if = dice.OneIn(2);
  Draft draft;
  draft.Open(cell);
  for (int count = dice.Below(3); count > 0; --count) draft.Append(Effect(dice, frame));
  if (depth > 1) draft.Append(Nest(dice, frame, depth - 1));
  if (dice.OneIn(2)) draft.Append(Effect(dice, frame));
  is_if ? draft.Clear(cell) : draft.Add(cell, -1);
  draft.Close(cell);
  return draft;
}

Draft Soup(Dice& dice, const Frame& frame, int depth) {
  Draft draft;
  for (int count = dice.Between(1, 5); count > 0; --count) {
    const int cell = AnyCell(dice, frame);
    switch (dice.Below(depth > 0 ? 14 : 9)) {
      case 0: draft.Read(cell); break;
      case 1: draft.Write(cell); break;
      case 2: draft.Add(cell, AnyAmount(dice)); break;
      case 3: draft.Clear(cell); break;
      case 4:
      case 5:
      case 6:
      case 7:
      case 8: draft.Append(Effect(dice, frame)); break;
      default:
        draft.Open(cell);
        draft.Append(Soup(dice, frame, depth - 1));
        switch (dice.Below(6)) {
          case 0: draft.Clear(cell); break;
          case 1: draft.Shift(dice.Between(-3, 3)); break;
          case 2: draft.Read(cell); break;
          default: draft.Add(cell, CounterStep(dice));
        }
        draft.Close(cell);
    }
  }
  return draft;
}

}  // namespace bfbench::fuzz
