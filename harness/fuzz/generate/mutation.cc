#include "harness/fuzz/generate/mutation.h"

#include <algorithm>
#include <vector>

#include "harness/corpus/commands.h"

namespace bfbench::fuzz {

std::string Balanced(std::string_view text) {
  std::string kept;
  std::vector<size_t> open;
  for (const char command : text) {
    if (!IsCommand(command)) continue;
    if (command == '[') open.push_back(kept.size());
    if (command == ']') {
      if (open.empty()) continue;
      open.pop_back();
    }
    kept += command;
  }
  for (const size_t position : open) kept[position] = ' ';
  std::erase(kept, ' ');
  return kept;
}

std::string Excerpt(Dice& dice, std::string_view source) {
  const size_t start = source.rfind('[', dice.Below(source.size()));
  if (start != std::string_view::npos) source.remove_prefix(start);
  return Balanced(source.substr(0, dice.Between(10, dice.Among({60, 200, 600}))));
}

void Mutate(Dice& dice, std::string& source) {
  const size_t place = dice.Below(source.size() + 1);
  const size_t length = std::min<size_t>(dice.Between(1, 12), source.size() - place);
  const std::string piece = source.substr(place, length);
  switch (dice.Below(8)) {
    case 0: source.erase(place, 1); break;
    case 1: source.erase(place, length); break;
    case 2: source.insert(place, Balanced(piece)); break;
    case 3: source.replace(place, 1, 1, dice.Among(std::string_view("+-<>"))); break;
    case 4: source.insert(place, dice.Among({"[-]", ">+<", "<->", "[->+<]", ".", ","})); break;
    case 5: source.replace(place, length, "[" + Balanced(piece) + "[-]]"); break;
    case 6:
      for (char& command : source) {
        if (command == '<' || command == '>') command = command == '<' ? '>' : '<';
      }
      break;
    default: source.insert(place, 1, dice.Among(std::string_view("+-")));
  }
  source = Balanced(source);
}

}  // namespace bfbench::fuzz
