#include "harness/profile/time_summary.h"

#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "harness/profile/summary.h"

namespace bfbench {
namespace {

// With fewer, a share could be out by more than a fifth of the run.
constexpr uint64_t kFewestSamples = 20;

// Indexed by Phase.
constexpr std::array<const char*, kPhaseCount> kPhaseNames = {
    "interpreting, vector scans and output",
    "compiling hot loops",
    "general native code",
    "memoised loops",
    "specialising",
    "interpreting specialised code",
    "compiling specialised code",
    "specialised native code"};

const char* InWords(Specialization::Ending ending) {
  using enum Specialization::Ending;
  switch (ending) {
    case kLasted: return "lasted to the end of the run";
    case kKeptGrowing: return "gave up: the pointer and the markers kept reaching new states";
    case kSavedTooLittle: return "gave up: too little of the code was scaffolding";
    case kOutOfMemory: return "gave up: it reached its limit of memory";
    case kLeftTape: return "gave up: the pointer came to the end of the tape";
  }
  return "";
}

uint64_t SampleCount(const TimeProfile& profile) {
  return std::reduce(profile.samples.begin(), profile.samples.end());
}

std::string Share(uint64_t samples, const TimeProfile& profile) {
  if (samples == 0) return "";
  return absl::StrFormat(
      "%.1f%%", 100 * static_cast<double>(samples) / static_cast<double>(SampleCount(profile)));
}

Section Phases(const TimeProfile& profile) {
  Section section{absl::StrCat("Where the engine spends its ",
                               FormatDuration(profile.seconds * 1e9), ", from ",
                               Counted(SampleCount(profile), "sample"))};
  if (SampleCount(profile) < kFewestSamples) {
    section.notes.emplace_back("The run is too short to say.");
  } else {
    section.table.columns = {{"time"}, {"activity", Align::kLeft}};
    for (size_t phase = 0; phase < kPhaseCount; ++phase) {
      if (profile.samples[phase] == 0) continue;
      section.table.rows.push_back({Share(profile.samples[phase], profile), kPhaseNames[phase]});
    }
  }
  if (profile.outcome.ending != Ending::kHalted) {
    section.notes.emplace_back(
        "The program did not halt, so this covers only the start of its run.");
  }
  return section;
}

Section Loops(const Source& source, const LineIndex& lines, const TimeProfile& profile,
              const LoopRemarks& remarks) {
  Section section{"The loops whose native code takes most of that time"};
  section.table.columns = {{"place", Align::kLeft},
                           {"general"},
                           {"specialised"},
                           {"loop", Align::kLeft},
                           {"optimised to", Align::kLeft}};
  for (const auto& [loop, general, specialized] : profile.loops) {
    section.table.anchors.push_back(AnchorOf(loop));
    section.table.rows.push_back({lines.Label(loop.open), Share(general, profile),
                                  Share(specialized, profile), Excerpt(source, loop),
                                  remarks.Describe(loop.open)});
  }
  section.table.DropEmptyColumns();
  return section;
}

Section Specializations(const LineIndex& lines, const TimeProfile& profile) {
  Section section{"Attempts to specialise on the pointer and the resting cells"};
  section.table.columns = {{"began at", Align::kLeft},
                           {"versions"},
                           {"traces"},
                           {"shrinkage"},
                           {"outcome", Align::kLeft}};
  for (const Specialization& attempt : profile.specializations) {
    section.table.rows.push_back({lines.Label(attempt.source), absl::StrCat(attempt.versions),
                                  absl::StrCat(attempt.traces), FormatRatio(attempt.shrinkage),
                                  InWords(attempt.ending)});
  }
  return section;
}

}  // namespace

Document SummariseTime(const Source& source, const TimeProfile& profile,
                       const LoopRemarks& remarks) {
  const LineIndex lines(source.text);
  Document document = {Phases(profile)};
  if (SampleCount(profile) >= kFewestSamples && !profile.loops.empty()) {
    document.push_back(Loops(source, lines, profile, remarks));
  }
  if (!profile.specializations.empty()) document.push_back(Specializations(lines, profile));
  return document;
}

}  // namespace bfbench
