"""Small random loops, for the patterns that some peephole optimiser knows and no other case does.

No cell wraps, nothing is read and the output is text, so they run in every dialect.
"""

import random
from collections.abc import Iterator

from program_generator.builder import add_commands, move_commands
from program_generator.interpreter import trace
from program_generator.program import Program

CASES = 18
LOOPS_PER_CASE = 10
CELLS = 7
MAX_VALUE = ord("~") - ord("0")
# Adds "0" to a cell by way of the blank one before it, writes it, clears it and goes to the next.
WRITE_CELL = "<++++++[>++++++++<-]>.[-]>"


def cases() -> Iterator[Program]:
    generator = random.Random(1)
    for number in range(1, CASES + 1):
        loops = [halting_loop(generator, depth=number % 3) for _ in range(LOOPS_PER_CASE)]
        yield Program(f"mixed-loops-{number}", ">" + "\n".join(code for code, _ in loops),
                      output=b"".join(output for _, output in loops))


def any_loop(generator: random.Random, depth: int) -> str:
    pieces = generator.choices(["+", "-", "<", ">", "++", "--", "<<", ">>"],
                               k=generator.randint(0, 5))
    if generator.random() < 0.8:
        pieces.append(move_commands(sum(piece.count("<") - piece.count(">") for piece in pieces)))
        pieces.insert(generator.choice([0, len(pieces)]), "-")
    if depth > 0:
        pieces.insert(generator.randint(0, len(pieces)), any_loop(generator, depth - 1))
    return f"[{''.join(pieces)}]"


def halting_loop(generator: random.Random, depth: int) -> tuple[str, bytes]:
    """Code that fills the cells, runs a loop, marks where it ended, and writes and clears them."""
    while True:
        values = generator.choices([0, 1, 2, 3, 4, 6, 8, 9], k=CELLS)
        values[CELLS // 2] = generator.randint(1, 4)
        code = (">".join(map(add_commands, values)) + move_commands(-(CELLS // 2))
                + any_loop(generator, depth) + "+")
        run = trace(code, max_steps=1000)
        if (run.halted and not run.wrapped and set(run.tape) == set(range(CELLS))
                and max(run.tape.values()) <= MAX_VALUE):
            return (code + move_commands(-run.pointer) + WRITE_CELL * CELLS + move_commands(-CELLS),
                    bytes(ord("0") + run.tape[cell] for cell in range(CELLS)))
