/* bfbench's C interface: compile a Brainfuck program once, then run it any number of times.
 *
 * Any thread may call any function, and one program may run on several threads at once. Each run
 * starts on a blank tape. In every struct a zero asks for the default, and a null pointer in place
 * of options, limits or a report is allowed.
 *
 * Runs handle SIGSEGV and SIGURG, and pass those that are not theirs on to the host's handlers.
 * docs/embedding.md says more. */
#ifndef BFBENCH_H_
#define BFBENCH_H_

/* NOLINTBEGIN(modernize-deprecated-headers, modernize-use-using): this is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum bfbench_status {
  BFBENCH_OK = 0,           /* The program compiled, or it halted. */
  BFBENCH_BAD_PROGRAM = 1,  /* A bracket has no partner, or the source is too large or deep. */
  BFBENCH_BAD_ARGUMENT = 2, /* A null pointer, or an option or a limit that is out of range. */
  BFBENCH_TAPE_LIMIT = 3,
  BFBENCH_READ_LIMIT = 4,
  BFBENCH_TIME_LIMIT = 5,
  BFBENCH_OUTPUT_LIMIT = 6,
  BFBENCH_CANCELLED = 7,
  BFBENCH_CALLBACK_FAILED = 8,
  BFBENCH_OUT_OF_MEMORY = 9,
  BFBENCH_FAILED = 10 /* Anything else, such as a system that forbids generated code. */
} bfbench_status;

/* What a call did. Every call that takes one fills it in, whatever it returns. */
typedef struct bfbench_report {
  uint64_t bytes_read;    /* By the program, which may be fewer than a callback gave. */
  uint64_t bytes_written; /* To the buffer or the callback. */
  char message[512];      /* Why the status is not BFBENCH_OK, or else empty. Ends in a 0. */
} bfbench_report;

/* Such as "0.1.0". */
const char* bfbench_version(void);

/* Compiling */

typedef struct bfbench_program bfbench_program;

/* What `,` stores at the end of input. */
enum { BFBENCH_EOF_ZERO = 0, BFBENCH_EOF_UNCHANGED = 1, BFBENCH_EOF_MINUS_ONE = 2 };

typedef struct bfbench_options {
  const char* name;    /* Of the source, in messages. The default is "program". */
  const char* backend; /* Any of `bfbench list` but "c". The default is the fastest. */
  int cell_bits;       /* 8 (the default), 16, 32 or 64. */
  int eof;             /* A BFBENCH_EOF_ value. */
} bfbench_options;

/* Sets *program, to null on failure. It keeps neither the source nor the options. */
bfbench_status bfbench_compile(const char* source, size_t source_size,
                               const bfbench_options* options, bfbench_program** program,
                               bfbench_report* report);

/* All its runs must have returned. Null is ignored. */
void bfbench_program_free(bfbench_program* program);

/* Cancelling */

typedef struct bfbench_token bfbench_token;

/* Null if there is no memory. */
bfbench_token* bfbench_token_new(void);

/* Stops every run, present or future, whose limits name the token. It does not wait for them, and
 * is safe in a signal handler. Null is ignored. */
void bfbench_cancel(bfbench_token* token);

/* All the runs that name it must have returned. Null is ignored. */
void bfbench_token_free(bfbench_token* token);

/* Running */

typedef struct bfbench_limits {
  double timeout_seconds;     /* By the wall clock. The default is no limit. */
  uint64_t tape_cells;        /* On each side of the start. The default is 2^26. */
  uint64_t eof_reads;         /* Reads past the end of input. The default is 100,000. */
  uint64_t output_bytes;      /* The default is no limit. */
  const bfbench_token* token; /* The default is a run that cannot be cancelled. */
} bfbench_limits;

/* Runs from one buffer into another. The capacity is an output limit too. What the program wrote
 * before it stopped is there whatever the status, with no 0 added. */
bfbench_status bfbench_run(const bfbench_program* program, const void* input, size_t input_size,
                           void* output, size_t output_capacity, const bfbench_limits* limits,
                           bfbench_report* report);

/* They are called on the run's thread, and may block or call any function here. A limit never
 * interrupts one: the run stops when it returns. None may leave by longjmp. */
typedef struct bfbench_callbacks {
  /* Returns how many bytes it put in `buffer`, 0 at the end of input, or -1 to fail the run.
   * If it is null there is no input. */
  ptrdiff_t (*read)(void* context, void* buffer, size_t capacity);
  /* Returns 0 once it has taken all the bytes, or -1 to fail the run. If it is null they are
   * dropped. Output waits until 64 KiB have gathered, `read` is called or the run ends. */
  int (*write)(void* context, const void* bytes, size_t size);
  void* context;
  int unbuffered; /* If it is not 0, each byte is written at once. */
} bfbench_callbacks;

bfbench_status bfbench_run_callbacks(const bfbench_program* program,
                                     const bfbench_callbacks* callbacks,
                                     const bfbench_limits* limits, bfbench_report* report);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-deprecated-headers, modernize-use-using) */

#endif
