/* Compiles a program once, runs it on two inputs, and stops an endless one. Build it with:
 *
 *   cc embed.c $(pkg-config --cflags --libs bfbench) -o embed */

#include <bfbench.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bfbench_program* compile(const char* source) {
  bfbench_program* program;
  bfbench_report report;
  if (bfbench_compile(source, strlen(source), NULL, &program, &report) != BFBENCH_OK) {
    fprintf(stderr, "%s\n", report.message);
    exit(EXIT_FAILURE);
  }
  return program;
}

static void run(const bfbench_program* program, const char* input, double timeout_seconds) {
  const bfbench_limits limits = {.timeout_seconds = timeout_seconds};
  char output[100];
  bfbench_report report;
  if (bfbench_run(program, input, strlen(input), output, sizeof output, &limits, &report) ==
      BFBENCH_OK) {
    printf("%.*s\n", (int)report.bytes_written, output);
  } else {
    printf("stopped: %s\n", report.message);
  }
}

int main(void) {
  bfbench_program* shift = compile(",[+.,]");
  run(shift, "HAL", 10);
  run(shift, "VMS", 10);
  bfbench_program_free(shift);

  bfbench_program* endless = compile("+[]");
  run(endless, "", 0.1);
  bfbench_program_free(endless);
  return EXIT_SUCCESS;
}
