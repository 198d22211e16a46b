// A textbook interpreter: 30,000 cells of 8 bits, and a table of matching brackets.

#include <stdio.h>

enum { kMaxCode = 1 << 24, kCells = 30000 };

static char code[kMaxCode];
static int partner[kMaxCode];
static int open_brackets[kMaxCode];
static unsigned char tape[kCells];

static void MatchBrackets(int length) {
  int depth = 0;
  for (int position = 0; position < length; position++) {
    if (code[position] == '[') {
      open_brackets[depth++] = position;
    } else if (code[position] == ']') {
      partner[position] = open_brackets[--depth];
      partner[partner[position]] = position;
    }
  }
}

static void Run(int length) {
  unsigned char* pointer = tape;
  for (int position = 0; position < length; position++) {
    switch (code[position]) {
      case '>': ++pointer; break;
      case '<': --pointer; break;
      case '+': ++*pointer; break;
      case '-': --*pointer; break;
      case '[':
        if (*pointer == 0) position = partner[position];
        break;
      case ']':
        if (*pointer != 0) position = partner[position];
        break;
      case '.': putchar(*pointer); break;
      case ',': {
        const int byte = getchar();
        *pointer = byte == EOF ? 0 : byte;
        break;
      }
    }
  }
}

int main(int argc, char** argv) {
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (file == NULL) {
    fputs("usage: jump_table FILE\n", stderr);
    return 2;
  }
  const int length = (int)fread(code, 1, sizeof code, file);
  fclose(file);
  MatchBrackets(length);
  Run(length);
  return 0;
}
