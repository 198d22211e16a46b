#include "harness/fuzz/campaign.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "harness/fuzz/archive.h"
#include "tests/harness/fuzz/faulty_backend.h"

namespace bfbench::fuzz {
namespace {

using testing::IsEmpty;

// What one core tries in ten seconds, at 5,000 a second.
constexpr uint64_t kTenSecondsOfPrograms = 50'000;

struct Results final : Observer {
  explicit Results(Plan plan) {
    plan.originals = LoadOriginals({BFBENCH_SOURCE_DIR "/programs/bench",
                                    BFBENCH_SOURCE_DIR "/programs/conformance"})
                         .value();
    summary = RunCampaign(plan, *this).value();
  }

  void OnProgress(const Summary& /*so_far*/) override {}
  absl::Status OnFinding(const Finding& finding, uint64_t program) override {
    findings.push_back(finding);
    sources.push_back(finding.specimen.source);
    programs.push_back(program);
    return absl::OkStatus();
  }

  std::vector<Finding> findings;
  std::vector<std::string> sources;
  std::vector<uint64_t> programs;
  Summary summary;
};

Fault Planted(std::string_view name) {
  const std::vector<Fault> faults = PlantedFaults();
  return faults.at(std::ranges::find(faults, name, &Fault::name) - faults.begin());
}

Plan UntilFound(const Backend& backend) {
  return {.max_programs = kTenSecondsOfPrograms, .max_findings = 1, .backends = {&backend}};
}

// Whether the program, as it was left by shrinking, still shows the fault.
bool Replays(const Finding& finding) {
  const std::unique_ptr<Worker> worker = Worker::Create().value();
  const Sample sample = {finding.specimen, Interpret(finding.specimen)};
  return sample.expected.fate != Fate::kUnknown &&
         Investigator(*worker, {}).Try(sample, finding.trial).has_value();
}

class PlantedFaultTest : public testing::TestWithParam<Fault> {};

TEST_P(PlantedFaultTest, IsFoundAndShrunk) {
  const Backend backend = FaultyBackend(GetParam());
  Plan plan = UntilFound(backend);
  // Shrinking can end in a long program that shows the fault in another way than the shortest
  // does, which is why a campaign shrinks three of a kind.
  std::string shortest;
  for (const uint64_t findings : {1, 3}) {
    plan.max_findings = findings;
    const Results results(plan);
    ASSERT_FALSE(results.findings.empty());
    EXPECT_EQ(results.findings[0].culprit, "backend faulty");
    for (const Finding& finding : results.findings) EXPECT_TRUE(Replays(finding));
    shortest = std::ranges::min(results.sources, {}, &std::string::size);
    if (shortest.size() < GetParam().too_long) return;
  }
  FAIL() << "not shrunk enough: " << shortest;
}

INSTANTIATE_TEST_SUITE_P(Fuzz, PlantedFaultTest, testing::ValuesIn(PlantedFaults()),
                         [](const auto& instance) { return instance.param.name; });

TEST(CampaignTest, FindsNothingWhenNoFaultIsPlanted) {
  const Backend backend = FaultyBackend({"none"});
  const Results results({.max_programs = 3000, .backends = {&backend}});
  EXPECT_THAT(results.sources, IsEmpty());
  EXPECT_EQ(results.summary.tally.runs, 3000);
}

TEST(CampaignTest, EveryBackendAgreesAndEveryRewriteFires) {
  Plan plan{.seed = 1, .jobs = 2, .max_programs = 5000, .max_findings = 1};
  std::ranges::copy_if(Backends(), std::back_inserter(plan.backends),
                       [](const Backend* backend) { return IsInAll(*backend); });
  const Results results(plan);
  ASSERT_THAT(results.sources, IsEmpty());
  EXPECT_EQ(results.summary.tally.runs, plan.max_programs * plan.backends.size());
  for (size_t i = 0; i < kRewriteNames.size(); ++i) {
    EXPECT_GT(results.summary.tally.rewrites[i], 0) << kRewriteNames[i];
  }
}

TEST(CampaignTest, TheSeedDecidesTheProgramsWhateverTheJobs) {
  const Backend backend = FaultyBackend({"none"});
  const auto rewrites = [&](uint64_t seed, int jobs) {
    return Results({.seed = seed, .jobs = jobs, .max_programs = 300, .backends = {&backend}})
        .summary.tally.rewrites;
  };
  EXPECT_EQ(rewrites(7, 1), rewrites(7, 3));
  EXPECT_NE(rewrites(7, 1), rewrites(8, 1));
}

TEST(CampaignTest, BlamesThePassWhenASecondBackendFailsToo) {
  Fault fault = Planted("MultiplyIgnoresStep");
  fault.only_with = Pass::kMultiply;
  const Backend backend = FaultyBackend(fault);
  const Backend second = backend;
  const std::array witnesses = {&backend, &second};
  Plan plan = UntilFound(backend);
  plan.witnesses = witnesses;
  const Results results(plan);
  ASSERT_EQ(results.findings.size(), 1);
  EXPECT_EQ(results.findings[0].culprit, "pass multiply");
  EXPECT_EQ(Switches(results.findings[0].trial), "--backend=faulty --passes=fold,multiply");
}

TEST(CampaignTest, GoesOnAfterACrash) {
  const Backend backend = FaultyBackend(Planted("BracketStackOverflows"));
  const Results results({.max_programs = 3000, .backends = {&backend}});
  ASSERT_FALSE(results.findings.empty());
  EXPECT_EQ(results.findings[0].failure.symptom, Symptom::kCrash);
  EXPECT_EQ(results.summary.tally.programs, 3000);
  EXPECT_GE(results.summary.tally.runs, 3000);
  EXPECT_GT(results.summary.repeats, 0);
}

TEST(CampaignTest, AHangIsAFinding) {
  const Backend backend = FaultyBackend(Planted("ScanOfStrideSevenSpins"));
  const Results results(UntilFound(backend));
  ASSERT_EQ(results.findings.size(), 1);
  EXPECT_EQ(results.findings[0].failure.symptom, Symptom::kHang);
  // The fault's doing, and not that of a program that never halts.
  EXPECT_EQ(Interpret(results.findings[0].specimen).fate, Fate::kHalts);
}

}  // namespace
}  // namespace bfbench::fuzz
