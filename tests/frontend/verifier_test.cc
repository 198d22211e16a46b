#include "frontend/verifier.h"

#include <gmock/gmock.h>

#include "frontend/parser.h"

namespace bfbench {
namespace {

using testing::HasSubstr;

std::string FaultAfter(void (*damage)(Program&)) {
  Program program = Parse({"a.b", "+[>[.]]"}, {}, Runs::kFolded).value();
  damage(program);
  return std::string(Verify(program).message());
}

TEST(Verifier, AcceptsWhatTheParserMakes) {
  EXPECT_EQ(FaultAfter([](Program&) {}), "");
}

TEST(Verifier, NamesTheOpAndTheFault) {
  EXPECT_EQ(FaultAfter([](Program& program) { program.ops.pop_back(); }),
            "op 1: it is never closed");
  EXPECT_THAT(FaultAfter([](Program& program) { program.ops[3].arg = 6; }),
              HasSubstr("not linked"));
  EXPECT_THAT(FaultAfter([](Program& program) { program.ops[5].offset = 1; }),
              HasSubstr("different cells"));
  EXPECT_THAT(FaultAfter([](Program& program) { program.ops[0].kind = OpKind::kUpdate; }),
              HasSubstr("names no update"));
}

}  // namespace
}  // namespace bfbench
