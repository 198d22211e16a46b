#include "harness/profile/survey.h"

#include "harness/profile/profile.h"
#include "harness/system/hash.h"
#include "harness/system/isolate.h"
#include "harness/system/plain_data.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

// Stays all zero for a program that is malformed.
Demands SurveyHere(const Case& program, int64_t max_steps) {
  MemoryStreams streams(program.input_bytes(), kMaxDataBytes);
  const absl::StatusOr<Profile> profile =
      RunProfiled(program.source(), program.dialect(), streams, {}, kDefaultTapeCells, max_steps);
  if (!profile.ok()) return {};
  return {.halted = profile->outcome.ending == Ending::kHalted,
          .commands = profile->work,
          .leftmost = profile->leftmost,
          .rightmost = profile->rightmost,
          .wraps = profile->first_wrap.has_value(),
          .reads_past_end = profile->reads_past_end > 0,
          .writes_wide = profile->writes_wide,
          .output_hash = StableHash(streams.output())};
}

}  // namespace

absl::StatusOr<Demands> Surveyor::Survey(const Case& program, int64_t max_steps) {
  const auto key = std::tuple(Fingerprint(program), program.dialect().cell_bits,
                              program.dialect().eof, max_steps);
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  BFBENCH_ASSIGN_OR_RETURN(const Isolated child,
                           Isolate([&] { return ToBytes(SurveyHere(program, max_steps)); }, 0));
  const bool returned = child.fate == Isolated::Fate::kReturned;
  return known_[key] = returned ? FromBytes<Demands>(child.reply) : Demands();
}

}  // namespace bfbench
