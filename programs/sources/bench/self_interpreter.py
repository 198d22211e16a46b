"""A Brainfuck interpreter in Brainfuck, which scans between its program and its data."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from program_generator.builder import Builder
from program_generator.compiler import Compiler
from program_generator.program import Benchmark
from program_generator.text import NEWLINE, ZERO

# Records hold the guest's commands, then a zero command, then the guest's cells. PATH is 1 from
# the current command to the current cell and 0 on both, so a scan leads from either to the other.
STRIDE = 5
PATH, VALUE, SELECTOR, FLAG, DEPTH = range(STRIDE, 2 * STRIDE)
OPCODES = {command: opcode for opcode, command in enumerate("[]><+-.,", start=1)}
END_OF_PROGRAM = "!"
GUEST_INPUT = b"An interpreter that runs inside an interpreter is slow but sure. "


def build(c: Compiler) -> None:
    load_program(c)
    with c.walk(VALUE, STRIDE):
        c.add(PATH, -1)
        dispatch(c, {
            "[": partial(jump, c, 1),
            "]": partial(jump, c, -1),
            ">": partial(on_current_cell, c, partial(step_right, c)),
            "<": partial(on_current_cell, c, partial(step_left, c)),
            "+": partial(on_current_cell, c, partial(c.add, VALUE, 1)),
            "-": partial(on_current_cell, c, partial(c.add, VALUE, -1)),
            ".": partial(on_current_cell, c, partial(c.write, VALUE)),
            ",": partial(on_current_cell, c, partial(c.read, VALUE)),
        })
        c.add(PATH, 1)


def load_program(c: Compiler) -> None:
    still_loading = DEPTH

    def append(opcode: int) -> None:
        c.add(PATH, 1)
        c.add(VALUE, opcode)
        c.move(still_loading, still_loading + STRIDE)
        c.shift_frame(STRIDE)

    cases: dict[int, Callable[[], None]] = {
        ord(command): partial(append, opcode) for command, opcode in OPCODES.items()}
    cases[0] = cases[ord(END_OF_PROGRAM)] = partial(c.clear, still_loading)
    c.add(still_loading, 1)
    with c.loop(still_loading):
        c.read(SELECTOR)
        c.switch(SELECTOR, FLAG, cases)
    c.add(PATH, 1)
    c.scan(PATH, -STRIDE, end=PATH - STRIDE)


def dispatch(c: Compiler, handlers: dict[str, Callable[[], None]]) -> None:
    c.copy(VALUE, SELECTOR, via=FLAG)
    c.switch(SELECTOR, FLAG, {OPCODES[command]: handler for command, handler in handlers.items()})


@contextmanager
def at_other_end(c: Compiler, stride: int) -> Iterator[None]:
    c.scan(PATH + stride, stride, end=PATH)
    yield
    c.scan(PATH - stride, -stride, end=PATH)


def on_current_cell(c: Compiler, action: Callable[[], None]) -> None:
    with at_other_end(c, STRIDE):
        action()


def step_right(c: Compiler) -> None:
    c.add(PATH, 1)
    c.shift_frame(STRIDE)


def step_left(c: Compiler) -> None:
    c.shift_frame(-STRIDE)
    c.add(PATH, -1)


def jump(c: Compiler, direction: int) -> None:
    """If the current cell calls for it, walk to the matching bracket, carrying the depth."""
    test = c.if_zero if direction > 0 else c.if_nonzero
    with at_other_end(c, STRIDE), test(VALUE), at_other_end(c, -STRIDE):
        c.add(DEPTH, 1)
    c.add(PATH, 1)
    with c.loop(DEPTH):
        c.move(DEPTH, DEPTH + direction * STRIDE)
        c.shift_frame(direction * STRIDE)
        dispatch(c, {"[": partial(c.add, DEPTH, direction), "]": partial(c.add, DEPTH, -direction)})
    c.add(PATH, -1)


def guest_program() -> str:
    """Prints the last decimal digit of each byte of a line, a line each."""
    guest = Builder()
    byte, remainder, quotient, divisor = range(4)
    guest.read(byte)
    guest.add(byte, -NEWLINE)
    with guest.loop(byte):
        guest.add(divisor, 10)
        guest.divide(byte, divisor, quotient, remainder)
        guest.clear(quotient)
        for cell, character in ((remainder, ZERO), (quotient, NEWLINE)):
            guest.add(cell, character)
            guest.write(cell)
            guest.clear(cell)
        guest.read(byte)
        guest.add(byte, -NEWLINE)
    return guest.code()


def with_guest(line: bytes) -> bytes:
    return (guest_program() + END_OF_PROGRAM).encode() + line + b"\n"


def make_input(scale: int) -> bytes:
    return with_guest(GUEST_INPUT * scale)


def reference(data: bytes) -> bytes:
    """What the guest is meant to print."""
    _, _, guest_input = data.partition(END_OF_PROGRAM.encode())
    return "".join(f"{byte % 10}\n" for byte in guest_input[:-1]).encode()


BENCHMARK = Benchmark(
    name="self-interpreter",
    header="""
        Interprets a Brainfuck program
        Input: the program; an exclamation mark; then the input for that program
    """,
    build=build, make_input=make_input, reference=reference,
    small_input=with_guest(b"/"), large_scale=270)
