#include "capi/bfbench.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <new>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "backends/registry.h"
#include "capi/host_streams.h"
#include "capi/tape_pool.h"

struct bfbench_program {
  std::unique_ptr<bfbench::Executable> executable;
};

struct bfbench_token {
  std::atomic<bool> cancelled = false;
};

namespace bfbench::capi {
namespace {

using absl::StrCat;

static_assert(BFBENCH_EOF_ZERO == static_cast<int>(EofRule::kZero) &&
              BFBENCH_EOF_UNCHANGED == static_cast<int>(EofRule::kUnchanged) &&
              BFBENCH_EOF_MINUS_ONE == static_cast<int>(EofRule::kMinusOne));

// It does not allocate, so it can report that memory has run out.
bfbench_status Fail(bfbench_report& report, bfbench_status status, std::string_view message) {
  // A long message is cut between two characters of UTF-8.
  size_t size = std::min(message.size(), sizeof report.message - 1);
  while (size > 0 && size < message.size() && (message[size] & 0xc0) == 0x80) --size;
  report.message[message.copy(report.message, size)] = '\0';
  return status;
}

// Gives `call` a blank report, and turns its exceptions into statuses.
bfbench_status Guard(bfbench_report* wanted,
                     absl::FunctionRef<bfbench_status(bfbench_report&)> call) {
  bfbench_report unwanted;
  bfbench_report& report = wanted != nullptr ? *wanted : unwanted;
  report = {};
  try {
    return call(report);
  } catch (const std::bad_alloc&) {
    return Fail(report, BFBENCH_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& exception) {
    return Fail(report, BFBENCH_FAILED, exception.what());
  } catch (...) {
    if (!std::current_exception()) throw;  // The thread is exiting, which must not be stopped.
    return Fail(report, BFBENCH_FAILED, "a callback threw an exception");
  }
}

bfbench_status StatusOf(absl::StatusCode failure) {
  return failure == absl::StatusCode::kResourceExhausted ? BFBENCH_OUT_OF_MEMORY : BFBENCH_FAILED;
}

// The `c` backend is left out: it starts a compiler, and takes over signals while it waits.
absl::StatusOr<const Backend*> ChooseBackend(const char* name) {
  if (name == nullptr) return &FastestBackend();
  std::string names;
  for (const Backend* backend : Backends()) {
    if (!IsInAll(*backend)) continue;
    if (backend->name == name) return backend;
    absl::StrAppend(&names, names.empty() ? "" : ", ", std::string(backend->name));
  }
  return absl::NotFoundError(StrCat("backend is \"", name, "\" and not one of ", names));
}

bfbench_status CompileProgram(std::string_view text, const bfbench_options& options,
                              bfbench_program*& program, bfbench_report& report) {
  const int bits = options.cell_bits != 0 ? options.cell_bits : Dialect().cell_bits;
  if (bits != 8 && bits != 16 && bits != 32 && bits != 64) {
    return Fail(report, BFBENCH_BAD_ARGUMENT,
                StrCat("cell_bits is ", bits, " and not 8, 16, 32 or 64"));
  }
  if (options.eof < BFBENCH_EOF_ZERO || options.eof > BFBENCH_EOF_MINUS_ONE) {
    return Fail(report, BFBENCH_BAD_ARGUMENT,
                StrCat("eof is ", options.eof, " and not a BFBENCH_EOF_ value"));
  }
  const absl::StatusOr<const Backend*> backend = ChooseBackend(options.backend);
  if (!backend.ok()) {
    return Fail(report, BFBENCH_BAD_ARGUMENT, std::string(backend.status().message()));
  }

  Prepared executable =
      Compile(**backend, {options.name != nullptr ? options.name : "program", text},
              {.dialect = {bits, static_cast<EofRule>(options.eof)},
               .passes = PassSet::Level((*backend)->default_level)});
  if (executable.ok()) {
    program = new bfbench_program{*std::move(executable)};
    return BFBENCH_OK;
  }
  const absl::Status& status = executable.status();
  const bool is_bad = absl::IsInvalidArgument(status) || absl::IsOutOfRange(status);
  return Fail(report, is_bad ? BFBENCH_BAD_PROGRAM : StatusOf(status.code()),
              std::string(status.message()));
}

// Outcome::message names the command's flags, which a host does not have.
bfbench_status Conclude(const Outcome& outcome, const Limits& limits, uint64_t tape_cells,
                        const HostStreams& streams, bfbench_report& report) {
  switch (outcome.ending) {
    case Ending::kHalted: return BFBENCH_OK;
    case Ending::kTapeLimit:
      return Fail(report, BFBENCH_TAPE_LIMIT,
                  StrCat("the program went more than ", tape_cells, " cells from its start"));
    case Ending::kReadLimit:
      return Fail(report, BFBENCH_READ_LIMIT,
                  StrCat("the program read past the end of input more than ", limits.reads_past_end,
                         " times; it may expect another eof rule"));
    case Ending::kTimeout:
      return Fail(report, BFBENCH_TIME_LIMIT,
                  StrCat("the program had not halted after ", limits.timeout_seconds, " s"));
    case Ending::kOutputLimit:
      return Fail(report, BFBENCH_OUTPUT_LIMIT,
                  StrCat("the program wrote more than ", limits.output_bytes, " bytes"));
    case Ending::kCancelled: return Fail(report, BFBENCH_CANCELLED, outcome.message);
    default:
      return Fail(report,
                  streams.has_failed() ? BFBENCH_CALLBACK_FAILED : StatusOf(outcome.failure),
                  outcome.message);
  }
}

bfbench_status RunProgram(const bfbench_program* program, HostStreams& streams, uint64_t room,
                          const bfbench_limits* given, bfbench_report& report) {
  if (program == nullptr) return Fail(report, BFBENCH_BAD_ARGUMENT, "program is null");
  const bfbench_limits asked = given != nullptr ? *given : bfbench_limits{};
  if (!(asked.timeout_seconds >= 0)) {
    return Fail(report, BFBENCH_BAD_ARGUMENT, "timeout_seconds is negative or not a number");
  }
  if (asked.tape_cells > kMaxTapeCells) {
    return Fail(report, BFBENCH_BAD_ARGUMENT, StrCat("tape_cells can be at most ", kMaxTapeCells));
  }
  const uint64_t cells = asked.tape_cells != 0 ? asked.tape_cells : kDefaultTapeCells;
  const Limits limits = {
      .reads_past_end = asked.eof_reads != 0 ? asked.eof_reads : Limits().reads_past_end,
      .timeout_seconds = asked.timeout_seconds,
      .output_bytes = asked.output_bytes != 0 ? std::min(asked.output_bytes, room) : room,
      .cancelled = asked.token != nullptr ? &asked.token->cancelled : nullptr};

  Executable& executable = *program->executable;
  std::unique_ptr<PooledTape> pooled =
      TakeTape(executable.dialect().width(), cells, executable.reach());
  if (pooled == nullptr) {
    return Fail(report, BFBENCH_OUT_OF_MEMORY,
                StrCat("cannot reserve a tape of ", cells, " cells each way; lower tape_cells"));
  }
  const absl::Cleanup count_output = [&] { report.bytes_written = streams.bytes_written(); };
  const Outcome outcome = Execute(executable, pooled->tape, streams, limits);
  ReturnTape(std::move(pooled));
  report.bytes_read = outcome.bytes_read;
  return Conclude(outcome, limits, cells, streams, report);
}

}  // namespace
}  // namespace bfbench::capi

using bfbench::capi::Fail;
using bfbench::capi::Guard;

const char* bfbench_version() { return BFBENCH_VERSION; }

bfbench_status bfbench_compile(const char* source, size_t source_size,
                               const bfbench_options* options, bfbench_program** program,
                               bfbench_report* report) {
  return Guard(report, [&](bfbench_report& filled) {
    if (program == nullptr) return Fail(filled, BFBENCH_BAD_ARGUMENT, "program is null");
    *program = nullptr;
    if (source == nullptr && source_size > 0) {
      return Fail(filled, BFBENCH_BAD_ARGUMENT, "source is null");
    }
    return bfbench::capi::CompileProgram(
        {source, source_size}, options != nullptr ? *options : bfbench_options{}, *program, filled);
  });
}

void bfbench_program_free(bfbench_program* program) { delete program; }

bfbench_token* bfbench_token_new() { return new (std::nothrow) bfbench_token; }

void bfbench_cancel(bfbench_token* token) {
  if (token != nullptr) token->cancelled = true;
}

void bfbench_token_free(bfbench_token* token) { delete token; }

bfbench_status bfbench_run(const bfbench_program* program, const void* input, size_t input_size,
                           void* output, size_t output_capacity, const bfbench_limits* limits,
                           bfbench_report* report) {
  return Guard(report, [&](bfbench_report& filled) {
    if (input == nullptr && input_size > 0) {
      return Fail(filled, BFBENCH_BAD_ARGUMENT, "input is null");
    }
    if (output == nullptr && output_capacity > 0) {
      return Fail(filled, BFBENCH_BAD_ARGUMENT, "output is null");
    }
    bfbench::capi::BufferStreams streams({static_cast<const char*>(input), input_size},
                                         static_cast<char*>(output));
    return bfbench::capi::RunProgram(program, streams, output_capacity, limits, filled);
  });
}

bfbench_status bfbench_run_callbacks(const bfbench_program* program,
                                     const bfbench_callbacks* callbacks,
                                     const bfbench_limits* limits, bfbench_report* report) {
  return Guard(report, [&](bfbench_report& filled) {
    if (callbacks == nullptr) return Fail(filled, BFBENCH_BAD_ARGUMENT, "callbacks is null");
    bfbench::capi::CallbackStreams streams(*callbacks);
    return bfbench::capi::RunProgram(program, streams, UINT64_MAX, limits, filled);
  });
}
