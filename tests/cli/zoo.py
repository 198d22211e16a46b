"""Engines made from the example in C, each by replacing a few pieces of its source."""

PLUS = "case '+': ++*pointer; break;"
MINUS = "case '-': --*pointer; break;"
RIGHT = "case '>': ++pointer; break;"
LEFT = "case '<': --pointer; break;"
WRITE = "putchar(*pointer);"
GET = "const int byte = getchar();"
STORE = "*pointer = byte == EOF ? 0 : byte;"
SKIP = "if (*pointer == 0) position = partner[position];"
REPEAT = "if (*pointer != 0) position = partner[position];"
PUSH = "open_brackets[depth++] = position;"
TAPE = "static unsigned char tape[kCells];"
START = "  Run(length);\n"
MATCH = "  MatchBrackets(length);\n"
MAIN = "int main("
HEADERS = ("#include <stdio.h>", "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>")


def cells(kind):
    return ("unsigned char", kind)


def after(code, more):
    return (code, f"{code} {more}")


def fail(condition, message):
    return f'if ({condition}) {{ fputs("{message}\\n", stderr); exit(1); }}'


def growing_tape(new_size="2 * size", clear="memset(tape + size, 0, wanted - size);"):
    return [(TAPE, "static unsigned char* tape; static long size = 1024;"),
            (START, "tape = calloc(size, 1);" + START),
            (LEFT, f"case '<': {fail('pointer-- == tape', 'left of the tape')} break;"),
            (RIGHT, f"""case '>': if (++pointer == tape + size) {{
                const long wanted = {new_size};
                tape = realloc(tape, wanted); {clear}
                pointer = tape + size; size = wanted; }} break;""")]


def ring(size):
    return [("kCells = 30000", f"kCells = {size}"),
            (RIGHT, "case '>': pointer = tape + (pointer - tape + 1) % kCells; break;"),
            (LEFT, "case '<': pointer = tape + (pointer - tape + kCells - 1) % kCells; break;")]


def scanning(counter):
    """Searches for the partner at every jump, counting the depth in a `counter`."""
    search = (f"for ({counter} depth = 1; depth != 0;) {{ position += STEP; "
              "depth += STEP * ((code[position] == '[') - (code[position] == ']')); }")
    return [(MATCH, ""), (SKIP, "if (*pointer == 0) " + search.replace("STEP", "1")),
            (REPEAT, "if (*pointer != 0) " + search.replace("STEP", "-1"))]


def folding(command, effect, counter="int"):
    """Takes a whole run of `command` in one step."""
    return (f"case '{command}':", f"""case '{command}': {{
        {counter} count = 1;
        while (code[position + 1] == '{command}') position++, count++;
        {effect}; break; }}""")


def peephole(condition, effect):
    """Replaces each loop for which `condition` holds. `loop` is its text."""
    return (SKIP, f"""{{ const char* loop = code + position;
        const int size = partner[position] - position + 1;
        if ({condition}) {{ {effect}; position += size - 1; break; }} }} {SKIP}""")


def recursive(loop):
    """Calls itself for each loop, with `loop` deciding how the trips are made."""
    return [("static void Run(int length) {\n  unsigned char* pointer = tape;\n"
             "  for (int position = 0;",
             "static unsigned char* pointer = tape;\n"
             "static void Run(int start, int length) {\n  for (int position = start;"),
            (SKIP, loop + " position = partner[position];"), (START, "Run(0, length);")]


def buffered_output(size, when_full):
    return [(TAPE, TAPE + f"static char out[{size}]; static int used;"),
            (WRITE, f"if (used < {size}) out[used++] = *pointer; else {{ {when_full}; }}"),
            after(START, "fwrite(out, 1, used, stdout);")]


# Each has the changes, and words that the report must hold.
BUGGY = {
    "cells wrap with % 255": (
        [(PLUS, "case '+': *pointer = (*pointer + 1) % 255; break;"),
         (MINUS, "case '-': *pointer = (*pointer + 254) % 255; break;")], "255 + 1 gave 1"),
    "wide cells wrap with % 65535": (
        [cells("int"), (PLUS, "case '+': *pointer = (*pointer + 1) % 65535; break;"),
         (MINUS, "case '-': *pointer = (*pointer + 65534) % 65535; break;")], "65535 + 1 gave 1"),
    "cells have seven bits": (
        [(PLUS, "case '+': *pointer = (*pointer + 1) & 127; break;"),
         (MINUS, "case '-': *pointer = (*pointer - 1) & 127; break;")], "0 - 1 gave 127"),
    "only + wraps": (
        [(MINUS, "case '-': *pointer -= *pointer > 0; break;")], "but 0 - 1 gave 0"),
    "only - wraps": (
        [cells("int"), (MINUS, "case '-': *pointer = *pointer ? *pointer - 1 : 255; break;")],
        "0 - 1 gave 255"),
    "loops test a sign": (
        [("*pointer != 0", "(signed char)*pointer > 0")], "wrong: output differs"),
    "[ never skips": ([(SKIP, "")], "[ does not skip its loop"),
    "[ skips to the first ]": (
        [(SKIP, "if (*pointer == 0) while (code[position] != ']') position++;")],
        "[ does not skip to its own partner"),
    "] never repeats": ([(REPEAT, "")], "a loop does not repeat"),
    "the last command is dropped": (
        [(START, "Run(length - 1);")], 'a program that prints "A" printed ""'),
    "only the first line is read": (
        [(START, 'Run(strcspn(code, "\\n"));')], "comments are not ignored"),
    "new cells are not zeroed": (growing_tape(clear=""), "blank"),
    "the tape comes from malloc": (
        [(TAPE, "static unsigned char* tape;"), (START, "tape = malloc(1 << 20);" + START)],
        "MALLOC_PERTURB_"),
    "the pointer has eight bits": (ring(256), "tape_cells = 256"),
    "the tape is one cell short": (ring(29_999), "tape_cells = 29999"),
    "a skipped loop stays on the stack": (
        [(TAPE, TAPE + "static int open_loops;"),
         (SKIP, fail("++open_loops > 1 << 21", "too many loops") + SKIP),
         after(REPEAT, "else --open_loops;")], "skips-2250000-loops.b: crash"),
    "a call for each trip": (
        recursive("Trip(position + 1, partner[position]);")
        + [("static void Run(", "static void Trip(int, int); static void Run("),
           (MAIN, """static void Trip(int start, int end) {
               volatile char frame[8] = {0};
               if (*pointer) Run(start, end), Trip(start, end);
               (void)frame[0]; }""" + MAIN)], "loop-of-589824-trips.b: crash"),
    "a silent limit on steps": (
        [("switch (code", "static int steps; if (++steps > 4000000) return; switch (code")],
        "the output stops after"),
    "an abort at the end of input": (
        [(STORE, "if (byte == EOF) abort(); *pointer = byte;")],
        "a read at the end of input was killed by SIGABRT"),
    "only the first read at the end stores 0": (
        [(STORE, "static int seen; *pointer = byte == EOF && !seen++ ? 0 : byte;")],
        "further reads"),
    "byte 255 is taken for the end": (
        [(GET, "const signed char byte = getchar();")], "input changes byte 255"),
    "input is sign-extended": (
        [cells("unsigned short"), (STORE, "*pointer = byte == EOF ? 0 : (signed char)byte;")],
        "reading byte 200"),
    "input skips white space": (
        [(GET, 'char got; const int byte = scanf(" %c", &got) == 1 ? got : EOF;')],
        ", does not read byte by byte"),
    "input is read as a number": (
        [(STORE, "*pointer = byte == EOF ? 0 : byte >= '0' && byte <= '9' ? byte - '0' : byte;")],
        'reading "7", which is 55, gave 7'),
    "input stops after 64 KiB": (
        [(GET, "static int count; const int byte = count++ < 65536 ? getchar() : '\\n';")],
        "input-line-of-135000-bytes.b: wrong"),
    "output is encoded as UTF-8": (
        [(WRITE, "if (*pointer > 127) putchar(0xC0 | *pointer >> 6);"
                 "putchar(*pointer > 127 ? 0x80 | (*pointer & 63) : *pointer);")], 'io = "text"'),
    "output drops NUL": ([(WRITE, "if (*pointer) putchar(*pointer);")], "output changes byte 0"),
    "output turns LF into CRLF": (
        [(WRITE, "if (*pointer == 10) putchar(13); putchar(*pointer);")], "line feeds go wrong"),
    "a full output buffer loses a byte": (
        buffered_output(8192, "fwrite(out, 1, used, stdout); used = 0"), "at byte 8192"),
    "the source is cut at 128 KiB": (
        [("1, sizeof code, file", "1, 1 << 17, file")], "source-of-136000-commands.b: wrong"),
    "jump targets have 16 bits": (
        [("static int partner", "static unsigned short partner"),
         ("switch (code", "static int steps; if (++steps > 9000000) abort(); switch (code")],
        "jump-over-70000-commands.b"),
    "the bracket stack overflows": (
        [(PUSH, "if (depth == 10000) abort();" + PUSH)], "skipped-nesting-12000-deep.b: crash"),
    "the depth is counted in a byte": (scanning("unsigned char"), "nesting-300-deep.b"),
    "a run of > is counted in a byte": (
        [folding(">", "pointer += count", "unsigned char"),
         (TAPE, "static unsigned char room[99999], *tape = room + 50000;")], "wrong"),
    "a run of . writes once": ([folding(".", WRITE)], "line feeds go wrong"),
    "a run of , reads once": ([folding(",", "{" + GET + STORE + "}")], "reads"),
    "any loop of three is a clear": (
        [peephole("size == 3 && loop[1] != '>' && loop[1] != '<'", "*pointer = 0")],
        "clear-near-miss-only-reads.b: wrong"),
    "a move loop overwrites its target": (
        [peephole('!strncmp(loop, "[->+<]", 6)', "pointer[1] = *pointer; *pointer = 0")], "wrong"),
    "a move loop ignores its counter's sign": (
        [peephole("size == 6 && strchr(\"+-\", loop[1]) && !strncmp(loop + 2, \">+<\", 3)",
                  "pointer[1] += *pointer; *pointer = 0")], "multiply-counting-up-wraps.b: wrong"),
    "one spelling of a copy loop is wrong": (
        [peephole('!strncmp(loop, "[>+>+<<-]", 9)',
                  "pointer[1] = pointer[2] = *pointer; *pointer = 0")], "multiply-spellings"),
    "an error in long loops is no limit": (
        [(REPEAT, fail("*pointer && position - partner[position] > 32767", "bad jump") + REPEAT)],
        "jump-over-70000-commands.b: crash"),
}

# Each has the changes, the keys of its engines file, and words that the report must hold.
CORRECT = {
    "saturates": (
        [(PLUS, "case '+': *pointer += *pointer < 255; break;"),
         (MINUS, "case '-': *pointer -= *pointer > 0; break;")], "", "overflow=saturate"),
    "stops on overflow": (
        [(PLUS, f"case '+': {fail('++*pointer == 0', 'overflow')} break;"),
         (MINUS, f"case '-': {fail('(*pointer)-- == 0', 'underflow')} break;")],
        "", "overflow=error"),
    "has signed bytes, and -1 at the end": (
        [cells("signed char"), (STORE, "*pointer = byte;")], "", "8-bit cells, eof=minus-one"),
    "has 16 bits on a ring, and leaves the cell at the end": (
        [cells("unsigned short"), ("EOF ? 0", "EOF ? *pointer"), *ring(65_536)],
        "", "16-bit cells, eof=unchanged, at least 65536 cells and 65535 to the left"),
    "has wide signed cells, and writes only bytes": (
        [cells("long long"), (WRITE, fail("*pointer < 0 || *pointer > 255", "no byte") + WRITE)],
        "", "at least 32-bit cells"),
    "halts at the end of input": (
        [(STORE, "if (byte == EOF) return; *pointer = byte;")], "", "eof=halt"),
    "reports the end of input": (
        [(STORE, fail("byte == EOF", "no more input") + "*pointer = byte;")], "", "eof=error"),
    "has no input": ([(GET, ""), (STORE, "")], "", "eof=no-input"),
    "grows its tape": (growing_tape(), "", "at least 250000 cells and none"),
    "limits length and depth": (
        [(MATCH, fail("length > 4096", "too long") + MATCH),
         (PUSH, fail("depth == 100", "too deep") + PUSH)], "", "longer than the engine allows"),
    "calls itself for each loop": (
        recursive("while (*pointer) Run(position + 1, partner[position]);"), "", "passed"),
    "opens its streams again, and chatters": (
        [(START, 'freopen("/dev/stdin", "rb", stdin); freopen("/dev/stdout", "wb", stdout);'
                 'fputs("running\\n", stderr);' + START)], "", "io=bytes"),
    "declares text": (
        [(WRITE, "putchar(*pointer > 126 ? '?' : *pointer);")], 'io = "text"', "io=text"),
    "declares a short tape": (ring(1000), "tape_cells = 1000", "at least 1000 cells"),
}
