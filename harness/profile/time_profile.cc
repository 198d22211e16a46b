#include "harness/profile/time_profile.h"

#include <algorithm>
#include <ctime>
#include <functional>

#include "backends/registry.h"
#include "harness/profile/sampler.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

Phase PhaseOf(Activity activity, bool in_generated_code) {
  switch (activity) {
    case Activity::kCompiling: return Phase::kCompiler;
    case Activity::kRunningMemoized: return Phase::kMemoizer;
    case Activity::kSpecializing: return Phase::kSpecializer;
    case Activity::kCompilingSpecialized: return Phase::kSpecializedCompiler;
    case Activity::kRunningSpecialized:
      return in_generated_code ? Phase::kSpecializedCode : Phase::kSpecializedInterpreter;
    case Activity::kInterpreting: break;
  }
  return in_generated_code ? Phase::kGeneralCode : Phase::kInterpreter;
}

class UnsampledReads final : public Streams {
 public:
  UnsampledReads(Streams& streams, Sampler& sampler) : streams_(streams), sampler_(sampler) {}

  absl::StatusOr<std::string_view> Read() override {
    sampler_.Pause();
    absl::StatusOr<std::string_view> bytes = streams_.Read();
    sampler_.Resume();
    return bytes;
  }

  absl::Status Write(std::string_view bytes) override { return streams_.Write(bytes); }

 private:
  Streams& streams_;
  Sampler& sampler_;
};

}  // namespace

absl::StatusOr<TimeProfile> RunSampled(const Source& source, const Dialect& dialect,
                                       std::span<const ProfiledLoop> loops, Streams& streams,
                                       const Limits& limits, uint64_t tape_cells) {
  const Backend& backend = FastestBackend();
  Journal journal;
  const Options options = {
      .dialect = dialect, .passes = PassSet::Level(backend.default_level), .journal = &journal};
  BFBENCH_ASSIGN_OR_RETURN(const std::unique_ptr<Executable> executable,
                           Compile(backend, source, options));

  TimeProfile profile;
  for (const ProfiledLoop& loop : loops) profile.loops.push_back({loop});
  // The address is looked up at once, since its code may be replaced before the run ends.
  const auto observe = [&](const void* generated) {
    const Phase phase = PhaseOf(journal.activity, generated != nullptr);
    ++profile.samples[static_cast<size_t>(phase)];
    const std::optional<uint32_t> open =
        generated == nullptr ? std::nullopt : executable->SourceAt(generated);
    if (!open) return;
    const auto found = std::ranges::lower_bound(loops, *open, {}, &ProfiledLoop::open);
    if (found == loops.end() || found->open != *open) return;
    SampledLoop& loop = profile.loops[found - loops.begin()];
    ++(phase == Phase::kSpecializedCode ? loop.specialized : loop.general);
  };
  {
    BFBENCH_ASSIGN_OR_RETURN(const std::unique_ptr<Sampler> sampler, Sampler::Create(observe));
    UnsampledReads unsampled(streams, *sampler);
    const std::clock_t start = std::clock();
    sampler->Resume();
    profile.outcome = Execute(*executable, unsampled, limits, tape_cells);
    profile.seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  }

  std::erase_if(profile.loops, [](const SampledLoop& loop) { return loop.samples() == 0; });
  std::ranges::stable_sort(profile.loops, std::greater(), &SampledLoop::samples);
  profile.specializations = std::move(journal.specializations);
  return profile;
}

}  // namespace bfbench
