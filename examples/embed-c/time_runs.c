/* Times a tiny program that is compiled once and run many times. Build it as embed.c says. */

#include <bfbench.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { kRuns = 20000 };

static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static int compare(const void* a, const void* b) {
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static double median(const bfbench_program* program, const bfbench_limits* limits) {
  static double times[kRuns];
  for (int run = 0; run < kRuns; ++run) {
    char output[3];
    const double start = microseconds();
    if (bfbench_run(program, "HAL", 3, output, sizeof output, limits, NULL) != BFBENCH_OK) abort();
    times[run] = microseconds() - start;
  }
  qsort(times, kRuns, sizeof times[0], compare);
  return times[kRuns / 2];
}

int main(void) {
  bfbench_program* program;
  if (bfbench_compile(",[+.,]", 6, NULL, &program, NULL) != BFBENCH_OK) return EXIT_FAILURE;
  bfbench_token* token = bfbench_token_new();
  const bfbench_limits limits = {.timeout_seconds = 10, .token = token};
  printf("default limits: %.1f us\n", median(program, NULL));
  printf("a timeout and a token: %.1f us\n", median(program, &limits));
  bfbench_token_free(token);
  bfbench_program_free(program);
  return EXIT_SUCCESS;
}
