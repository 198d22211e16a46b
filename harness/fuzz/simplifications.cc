#include "harness/fuzz/simplifications.h"

#include <algorithm>
#include <bit>
#include <set>
#include <tuple>

#include "absl/strings/str_replace.h"

namespace bfbench::fuzz {
namespace {

struct Span {
  size_t start;
  size_t length;

  size_t end() const { return start + length; }
};

// Runs of one command. Each bracket, read and write is a run of its own.
std::vector<Span> Runs(std::string_view source) {
  std::vector<Span> runs;
  for (size_t i = 0; i < source.size(); ++i) {
    const bool folds = std::string_view("+-<>").find(source[i]) != std::string_view::npos;
    if (folds && i > 0 && source[i] == source[i - 1]) {
      ++runs.back().length;
    } else {
      runs.push_back({i, 1});
    }
  }
  return runs;
}

std::vector<Span> Loops(std::string_view source) {
  std::vector<Span> loops;
  std::vector<size_t> open;
  for (size_t i = 0; i < source.size(); ++i) {
    if (source[i] == '[') open.push_back(i);
    if (source[i] != ']') continue;
    loops.push_back({open.back(), i + 1 - open.back()});
    open.pop_back();
  }
  std::ranges::stable_sort(loops, std::greater(), &Span::length);
  return loops;
}

int Motion(char command) { return static_cast<int>(command == '>') - (command == '<' ? 1 : 0); }

int64_t NetMotion(std::string_view source) {
  return std::ranges::count(source, '>') - std::ranges::count(source, '<');
}

// The brackets in `source` whose partners are outside it.
std::string Unmatched(std::string_view source) {
  std::string brackets;
  for (const char command : source) {
    if (command == ']' && brackets.ends_with('[')) {
      brackets.pop_back();
    } else if (command == '[' || command == ']') {
      brackets += command;
    }
  }
  return brackets;
}

std::string_view Text(const Specimen& specimen, Span span) {
  return std::string_view{specimen.source}.substr(span.start, span.length);
}

Specimen Replaced(Specimen specimen, Span span, std::string_view replacement) {
  specimen.source.replace(span.start, span.length, replacement);
  return specimen;
}

// Powers of two, from the largest that fits in `count` down to 1.
std::vector<size_t> Halvings(size_t count) {
  std::vector<size_t> sizes;
  for (size_t size = std::bit_floor(count); size > 0; size /= 2) sizes.push_back(size);
  return sizes;
}

// Calls `visit` with stretches that overlap by half, the longest first.
template <typename Visit>
void ForEachStretch(size_t count, Visit visit) {
  for (const size_t size : Halvings(count)) {
    for (size_t start = 0; start<count; start += size> 4 ? size / 2 : 1) {
      visit(Span{start, std::min(size, count - start)});
    }
  }
}

// With and without its effect on the pointer.
void AddCuts(const Specimen& specimen, Span span, std::vector<Edit>& edits) {
  for (const bool keeps_motion : {true, false}) {
    edits.emplace_back([&specimen, span, keeps_motion] {
      const std::string_view text = Text(specimen, span);
      return Replaced(specimen, span, Unmatched(text) + Moves(keeps_motion ? NetMotion(text) : 0));
    });
  }
}

std::vector<Edit> CutStretches(const Specimen& specimen) {
  std::vector<Edit> edits;
  const std::vector<Span> runs = Runs(specimen.source);
  ForEachStretch(runs.size(), [&](Span stretch) {
    const size_t start = runs[stretch.start].start;
    AddCuts(specimen, {start, runs[stretch.end() - 1].end() - start}, edits);
  });
  return edits;
}

std::vector<Edit> CutLoops(const Specimen& specimen) {
  std::vector<Edit> edits;
  for (const Span loop : Loops(specimen.source)) {
    const std::string_view body = Text(specimen, {loop.start + 1, loop.length - 2});
    for (const std::string_view rest : {std::string_view(), body, std::string_view("[-]")}) {
      edits.emplace_back([&specimen, loop, rest] { return Replaced(specimen, loop, rest); });
    }
  }
  return edits;
}

// Keeps nothing but one loop, on a value that stands in for all that came before. An engine needs
// room on the left, and output to show its fault.
std::vector<Edit> IsolateLoops(const Specimen& specimen) {
  std::vector<Edit> edits;
  for (const Span loop : Loops(specimen.source)) {
    const auto isolate = [&](const char* start, const char* minus) {
      edits.emplace_back([=, &specimen] {
        const std::string code =
            absl::StrReplaceAll(std::string(Text(specimen, loop)), {{"-", minus}});
        return Specimen{start + code + ".", "", specimen.dialect};
      });
    };
    isolate(">>+", "-");
    isolate(">>-", "-");
    // Dividing by three is the shortest way to a huge factor.
    isolate(">>+++", "---");
  }
  return edits;
}

// Code that reads the cells which `done` left, followed by the rest of the program.
Specimen Resumed(const Specimen& specimen, const Behaviour& done, std::string_view rest,
                 int direction) {
  Specimen resumed{.source = {}, .input = {}, .dialect = specimen.dialect};
  std::optional<int64_t> pointer;
  for (int64_t i = 0; i < std::ssize(done.cells); ++i) {
    const int64_t index = direction > 0 ? done.leftmost + i : done.rightmost() - i;
    const uint64_t value = done.CellAt(index);
    if (value == 0) continue;
    resumed.source += Moves(index - pointer.value_or(index));
    pointer = index;
    const int64_t nearest = specimen.dialect.width().Signed(value);
    if (value > 0xff && nearest < 0 && nearest > -0xff) {
      resumed.source += Repeated(nearest, '+', '-');
    } else {
      resumed.source += ',';
      resumed.input += static_cast<char>(value);
    }
  }
  resumed.source += Moves(done.pointer - pointer.value_or(done.pointer));
  resumed.source += rest;
  resumed.input += specimen.input.substr(done.bytes_read);
  return resumed;
}

// Replaces all that comes before an outermost loop by its result.
std::vector<Edit> SkipAhead(const Specimen& specimen) {
  std::vector<Edit> edits;
  const std::string_view source = specimen.source;
  int depth = 0;
  for (size_t cut = source.size(); cut-- > 0;) {
    depth += static_cast<int>(source[cut] == ']') - static_cast<int>(source[cut] == '[');
    if (depth > 0 || (source[cut] != '[' && source[cut] != ',')) continue;
    for (const int direction : {1, -1}) {
      edits.emplace_back([&specimen, source, cut, direction] {
        const Behaviour done =
            Interpret({std::string(source.substr(0, cut)), specimen.input, specimen.dialect});
        return Resumed(specimen, done, source.substr(cut), direction);
      });
    }
  }
  return edits;
}

// Removes `width` cells from the tape, taking every loop to end where it began. With a `period`,
// removes them from each record of that many cells.
Specimen WithoutCells(const Specimen& specimen, int64_t first, int64_t width, int64_t period) {
  Specimen narrower = specimen;
  narrower.source.clear();
  int64_t pointer = 0;
  for (const char command : specimen.source) {
    int64_t gap = std::min(pointer, pointer + Motion(command)) - first;
    if (period > 0) gap = (gap % period + period) % period;
    pointer += Motion(command);
    if (Motion(command) == 0 || gap < 0 || gap >= width) narrower.source += command;
  }
  return narrower;
}

std::vector<Edit> CutCells(const Specimen& specimen) {
  std::vector<Edit> edits;
  const auto add = [&](int64_t first, int64_t gap, int64_t period) {
    for (const size_t width : Halvings(gap)) {
      edits.emplace_back([=, &specimen] {
        return WithoutCells(specimen, first, static_cast<int64_t>(width), period);
      });
    }
  };
  std::set<int64_t> strides;
  for (const Span loop : Loops(specimen.source)) {
    strides.insert(std::abs(NetMotion(Text(specimen, loop))));
  }
  for (const int64_t stride : strides) {
    for (int64_t lane = 0; lane < std::min<int64_t>(stride, 20); ++lane) {
      add(lane, stride - 1, stride);
    }
  }
  std::set<int64_t> visited = {0};
  int64_t pointer = 0;
  for (const Span run : Runs(specimen.source)) {
    visited.insert(pointer += NetMotion(Text(specimen, run)));
  }
  for (auto cell = visited.begin(); std::next(cell) != visited.end(); ++cell) {
    add(*cell, *std::next(cell) - *cell, 0);
  }
  return edits;
}

// Alone, and together with a later run that may have to keep in step.
std::vector<Edit> ShortenRuns(const Specimen& specimen) {
  constexpr size_t kMaxApart = 24;
  std::vector<Edit> edits;
  const std::vector<Span> runs = Runs(specimen.source);
  for (size_t i = 0; i < runs.size(); ++i) {
    const Span run = runs[i];
    const size_t kind = std::string_view("+-<>").find(specimen.source[run.start]);
    if (kind == std::string_view::npos) continue;
    std::vector<size_t> cuts = Halvings(run.length);
    if (run.length > 3) cuts.insert(cuts.begin(), {run.length - 1, run.length - 2, run.length - 3});
    for (const size_t cut : cuts) {
      edits.emplace_back([=, &specimen] { return Replaced(specimen, {run.start, cut}, ""); });
      for (size_t j = i + 1; j < std::min(runs.size(), i + kMaxApart); ++j) {
        const Span later = runs[j];
        if (specimen.source[later.start] != "-+><"[kind] || later.length < cut) continue;
        edits.emplace_back([=, &specimen] {
          return Replaced(Replaced(specimen, {later.start, cut}, ""), {run.start, cut}, "");
        });
      }
    }
  }
  return edits;
}

// Drops a read together with its byte, or lets a read stand in for a run of additions.
std::vector<Edit> TradeInput(const Specimen& specimen) {
  std::vector<Edit> edits;
  size_t reads = 0;
  for (const Span run : Runs(specimen.source)) {
    const char command = specimen.source[run.start];
    if (command == '+' && run.length > 1 && reads <= specimen.input.size()) {
      edits.emplace_back([=, &specimen] {
        Specimen traded = Replaced(specimen, run, ",");
        traded.input.insert(reads, 1, static_cast<char>(run.length));
        return traded;
      });
    }
    if (command != ',' || reads >= specimen.input.size()) continue;
    for (const char* replacement : {"", "+", "-"}) {
      edits.emplace_back([=, &specimen] {
        Specimen traded = Replaced(specimen, run, replacement);
        traded.input.erase(reads, 1);
        return traded;
      });
    }
    ++reads;
  }
  return edits;
}

std::vector<Edit> CutInput(const Specimen& specimen) {
  constexpr size_t kMaxRecord = 12;
  std::vector<Edit> edits;
  const auto cut = [&](Span span) {
    edits.emplace_back([=, &specimen] {
      Specimen shorter = specimen;
      shorter.input.erase(span.start, span.length);
      return shorter;
    });
  };
  ForEachStretch(specimen.input.size(), cut);
  for (size_t length = 3; length <= kMaxRecord; ++length) {
    for (size_t start = 0; start + length <= specimen.input.size(); start += length) {
      cut({start, length});
    }
  }
  return edits;
}

std::vector<Edit> LowerInput(const Specimen& specimen) {
  std::vector<Edit> edits;
  ForEachStretch(specimen.input.size(), [&](Span span) {
    const int byte = static_cast<uint8_t>(specimen.input[span.start]);
    for (const int lower : std::set{0, 1, 2, span.length == 1 ? byte / 2 : 0}) {
      edits.emplace_back([=, &specimen] {
        Specimen lowered = specimen;
        lowered.input.replace(span.start, span.length, span.length, static_cast<char>(lower));
        return lowered;
      });
    }
  });
  return edits;
}

std::vector<Edit> PlainDialect(const Specimen& specimen) {
  std::vector<Edit> edits;
  for (const int bits : {8, 16, 32, 64}) {
    for (const EofRule eof : {EofRule::kZero, specimen.dialect.eof}) {
      edits.emplace_back([=, &specimen] {
        return Specimen{specimen.source, specimen.input, {bits, eof}};
      });
    }
  }
  return edits;
}

}  // namespace

std::vector<Simplification> Simplifications() {
  return {IsolateLoops, CutLoops,    SkipAhead,  CutStretches, CutCells,
          PlainDialect, ShortenRuns, TradeInput, CutInput,     LowerInput};
}

bool IsSimpler(const Specimen& specimen, const Specimen& other) {
  const auto rank = [](const Specimen& s) {
    return std::tuple(s.source.size(), s.input.size(), s.dialect.cell_bits, s.dialect.eof,
                      std::string_view{s.input});
  };
  return rank(specimen) < rank(other);
}

}  // namespace bfbench::fuzz
