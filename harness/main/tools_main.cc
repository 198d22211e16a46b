// The executable behind `bfbench` that has every command.

#include "harness/cli/command_line.h"

int main(int argc, char** argv) { return bfbench::RunCommandLine({argv + 1, argv + argc}); }
