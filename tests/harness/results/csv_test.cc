#include "harness/results/csv.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_replace.h"
#include "harness/system/files.h"
#include "tests/harness/results/samples.h"

namespace bfbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string Contents(const std::string& path) {
  return std::string(ReadFile(path, 1 << 20)->view());
}

std::string Fixture(const std::string& version = "1") {
  return Contents(BFBENCH_SOURCE_DIR "/tests/harness/results/format-" + version + ".csv");
}

std::string Edited(const char* from, const char* to) {
  return absl::StrReplaceAll(Fixture(), {{from, to}});
}

std::vector<Sample> Samples(const std::string& text) {
  const absl::StatusOr<ResultsFile> file = ParseResults("r.csv", text);
  EXPECT_TRUE(file.ok()) << file.status();
  return file.ok() ? file->samples : std::vector<Sample>();
}

std::string Error(const std::string& text) {
  return std::string(ParseResults("r.csv", text).status().message());
}

class CsvWriterTest : public testing::Test {
 protected:
  CsvWriter Create(OutputFile::Replace replace = OutputFile::Replace::kNothing) const {
    return CsvWriter(OutputFile::Plan(path_, replace).value());
  }

  void TearDown() override { std::filesystem::remove(path_); }

  const std::string path_ = testing::TempDir() + "bfbench-csv-" + std::to_string(getpid());
};

TEST(CsvReader, ReadsFormatOne) {
  const std::vector<Sample> samples = Samples(Fixture());
  ASSERT_EQ(samples.size(), 3);
  Sample first = Timed("sieve", "naive", 400'000);
  first.run = {"run-a", "Example CPU, 2 cores", "g++ 12.2.0", "0.1.0 Release"};
  first.program_hash = "h-5e1f";
  first.prepare_ns = 1000;
  first.run_ns = 399'000;
  first.commands = 200'000;
  first.peak_memory_bytes = 4 << 20;
  first.instructions = 900'000;
  first.cycles = 800'000;
  first.branch_misses = 700;
  EXPECT_EQ(samples[0], first);
  EXPECT_EQ(samples[1].pass_off, "scan");
  EXPECT_EQ(samples[2].program, "=1+1");
  EXPECT_EQ(samples[2].backend, "a,\"b\"");
  EXPECT_EQ(samples[2].opt_level, std::nullopt);
  EXPECT_EQ(samples[2].cell_bits, 16);
  EXPECT_EQ(samples[2].eof, EofRule::kMinusOne);
  EXPECT_EQ(samples[2].status, SampleStatus::kUnsupported);
  EXPECT_EQ(samples[2].measured, Measured::kWholeProcess);
}

TEST(CsvReader, ReadsWhatSpreadsheetsSave) {
  const auto separated_by = [](const char* separator) {
    return absl::StrReplaceAll(Fixture(), {{", ", ", "}, {"a,\"\"", "a,\"\""}, {",", separator}});
  };
  for (const std::string& text :
       {"\xEF\xBB\xBF" + Fixture(), Edited("\r\n", "\n"), Edited("\r\n", "\r"),
        Edited("\r\n", "\r\n\r\n,,,\r\n"), Edited("\r\n", ",\r\n"), separated_by(";"),
        separated_by("\t"), "sep=;\r\n" + separated_by(";"), "Tuesday's run\n\n" + Fixture(),
        Edited("total_ns", "Total ns"), Edited(",ok,", ",OK,"),
        Edited(",4194304,", ",4.19430400E+06,"), Edited(",400000,", ",400000.0,"),
        Fixture().substr(0, Fixture().size() - 2)}) {
    EXPECT_EQ(Samples(text), Samples(Fixture())) << text;
  }
}

TEST(CsvReader, FindsColumnsByNameAndPassesOverOthers) {
  EXPECT_THAT(Samples("total_ns,note,backend,program,status,eof,cell_bits,opt_level,repetition,"
                      "run_ns,prepare_ns,format_version\n70,mine,jit,life,ok,zero,8,0,0,,,1\n"),
              ElementsAre(Timed("life", "jit", 70)));
}

TEST(CsvReader, ReadsALargeCountThatWasRoundedToSixDigits) {
  EXPECT_EQ(Samples(Edited(",200000,", ",1.23457E+11,")).at(0).commands, 123'457'000'000);
}

TEST(CsvReader, ReadsFilesThatWereJoined) { EXPECT_EQ(Samples(Fixture() + Fixture()).size(), 6); }

TEST(CsvReader, KeepsTheWholeRowsWhereverTheLastIsCutOff) {
  const std::string text = Fixture();
  const std::vector<Sample> all = Samples(text);
  for (size_t size = text.rfind("\n1,") + 2; size < text.size() - 2; ++size) {
    const absl::StatusOr<ResultsFile> file = ParseResults("r.csv", text.substr(0, size));
    ASSERT_TRUE(file.ok()) << file.status();
    EXPECT_THAT(file->samples, ElementsAre(all[0], all[1]));
    EXPECT_THAT(file->warnings, ElementsAre(HasSubstr("row 4: left out, as it is cut off")));
  }
}

TEST(CsvReader, NamesTheCauseOfEachFault) {
  EXPECT_THAT(Error(""), HasSubstr("r.csv: the file is empty"));
  EXPECT_THAT(Error("name,age\nAda,36\n"), HasSubstr("not a results file"));
  EXPECT_THAT(Error("\xFF\xFE"), HasSubstr("UTF-16"));
  EXPECT_THAT(Error(Edited("total_ns", "time")), HasSubstr("no column total_ns"));
  EXPECT_THAT(Error(Edited("cycles", "run_ns")), HasSubstr("more than one column run_ns"));
  EXPECT_THAT(Error(Edited("\n1,", "\n3,")), HasSubstr("needs a newer bfbench"));
  EXPECT_THAT(Error(Edited(",50000,", ",5E+04,")), HasSubstr("row 3: total_ns is \"5E+04\""));
  EXPECT_THAT(Error(Edited(",50000,", ",50.000,")), HasSubstr("plain digits"));
  EXPECT_THAT(Error(Edited(",50000,", ",-50000,")), HasSubstr("plain digits"));
  EXPECT_THAT(Error(Edited(",50000,", ",,")), HasSubstr("holds no time"));
  EXPECT_THAT(Error(Edited(",50000,", ",500,")), HasSubstr("less than"));
  EXPECT_THAT(Error(Edited(",50000,", ",")), HasSubstr("23 fields where the header has 24"));
  EXPECT_THAT(Error(Edited(",ok,", ",fine,")), HasSubstr("ok, wrong, crash, "));
}

TEST(CsvReader, DoesNotTakeRowsLostInAnOpenQuoteForACut) {
  EXPECT_THAT(Error("format_version,program,backend,opt_level,cell_bits,eof,repetition,status,"
                    "prepare_ns,run_ns,total_ns\n1,\"a,jit,3,8,zero,0,ok,1,1,2\n"
                    "1,b,jit,3,8,zero,0,ok,1,1,2\n"),
              HasSubstr("row 2: a quote is never closed"));
}

TEST(CsvReader, ReadsFormatTwo) {
  const std::vector<Sample> samples = Samples(Fixture("2"));
  ASSERT_EQ(samples.size(), 2);
  EXPECT_EQ(std::tuple(samples[0].round, samples[0].cpu_ns, samples[0].ops, samples[0].pass_on),
            std::tuple(4, 49'000, 7000, "fold"));
  EXPECT_EQ(std::tuple(samples[0].size, samples[0].expectation), std::tuple("small", "file"));
  EXPECT_EQ(
      std::tuple(samples[1].status, samples[1].startup_ns, samples[1].command, samples[1].dialect),
      std::tuple(SampleStatus::kNotRun, 900, "./bf {file}", "8-bit cells"));
  const RunIdentity& run = samples[1].run;
  EXPECT_EQ(std::tuple(run.invocation, run.huge_pages, run.warnings),
            std::tuple("bfbench sieve", "madvise", "one | two"));
}

TEST(CsvReader, ANameThatAnEditorChangedIsNeverTakenSilently) {
  const auto with_last = [](std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.rfind(from), from.size(), to);
  };
  EXPECT_THAT(Error(with_last(Fixture(), "2 cores", "2\u00a0cores")),
              testing::ContainsRegex("row 4: machine .* row 2, .* no-break space"));
  EXPECT_THAT(Error(with_last(Fixture(), "sieve", "sieve\u00a0")), HasSubstr("no-break space"));
  EXPECT_THAT(Error(with_last(Fixture("2"), "sieve,", "caf\xe9,")), HasSubstr("Windows-1252"));

  const ResultsFile old = ParseResults("r.csv", with_last(Fixture(), "sieve", "caf\xe9")).value();
  EXPECT_EQ(old.samples.at(1).program, "caf\\xe9");
  EXPECT_THAT(old.warnings, ElementsAre(HasSubstr("Windows-1252")));
}

TEST_F(CsvWriterTest, WritesFormatTwoAsItGoes) {
  CsvWriter writer = Create();
  for (const Sample& sample : Samples(Fixture("2"))) ASSERT_TRUE(writer.Write(sample).ok());
  EXPECT_EQ(Contents(path_), Fixture("2"));
}

TEST_F(CsvWriterTest, AnyTextComesBackAndNoneStartsAFormula) {
  CsvWriter writer = Create();
  std::vector<Sample> samples;
  for (const char* name : {"=1+1", "+x", "-x", "@x", "\t=x", " =x", "'=x", "''=x", "'tis", "'",
                           "x ", "a;b", "a\r\nb", "\"", "größe"}) {
    samples.push_back(Timed(name, name, 5));
    ASSERT_TRUE(writer.Write(samples.back()).ok());
  }
  EXPECT_EQ(ReadResults(path_)->samples, samples);
  EXPECT_THAT(Contents(path_), testing::Not(testing::ContainsRegex(",\"?[-=+@\t ]")));
}

TEST_F(CsvWriterTest, OnlyOkRowsCarryTimes) {
  Sample sample = Timed("life", "jit", 70);
  sample.status = SampleStatus::kWrong;
  ASSERT_TRUE(Create().Write(sample).ok());
  EXPECT_THAT(ReadResults(path_)->samples, ElementsAre(Failed("life", "jit", sample.status)));
}

TEST_F(CsvWriterTest, AnEarlierFileStaysUntilTheEnd) {
  ASSERT_TRUE(WriteFile(path_, "precious").ok());
  CsvWriter writer = Create(OutputFile::Replace::kAnything);
  ASSERT_TRUE(writer.Write(Timed("life", "jit", 70)).ok());
  EXPECT_EQ(Contents(path_), "precious");
  ASSERT_TRUE(writer.Finish().ok());
  EXPECT_THAT(Samples(Contents(path_)), ElementsAre(Timed("life", "jit", 70)));
}

}  // namespace
}  // namespace bfbench
