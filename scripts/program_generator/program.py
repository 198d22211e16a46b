"""What a source file describes, and the files on disk that it becomes."""

import random
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from .compiler import Compiler

LINE_WIDTH = 100
# The eight commands, and the two characters that extensions give a meaning.
RESERVED_CHARACTERS = frozenset("+-<>[].,!#")

Eof = Literal["zero", "unchanged", "minus-one"]
Outcome = Literal["ok", "syntax-error", "tape-limit"]


@dataclass(frozen=True)
class Program:
    """A program with its input, its expected output and the settings that it needs."""

    name: str
    source: str
    input: bytes = b""
    output: bytes = b""
    cell_bits: int = 8
    eof: Eof = "zero"
    outcome: Outcome = "ok"
    patience: int = 1

    def files(self) -> dict[str, bytes | None]:
        """Contents by file name; None for a file that must not exist."""
        return {
            f"{self.name}.b": self.source.encode(),
            f"{self.name}.in": self.input or None,
            f"{self.name}.out": None if self.outcome == "syntax-error" else self.output,
            f"{self.name}.toml": self._settings().encode() or None,
        }

    def _settings(self) -> str:
        lines = []
        if self.cell_bits != 8:
            lines.append(f"cell_bits = {self.cell_bits}\n")
        if self.eof != "zero":
            lines.append(f'eof = "{self.eof}"\n')
        if self.outcome != "ok":
            lines.append(f'outcome = "{self.outcome}"\n')
        if self.patience != 1:
            lines.append(f"patience = {self.patience}\n")
        return "".join(lines)


def random_lines(alphabet: str, length: int, count: int) -> bytes:
    """The same on every call."""
    generator = random.Random(1)
    return "".join("".join(generator.choices(alphabet, k=length)) + "\n"
                   for _ in range(count)).encode()


@dataclass(frozen=True)
class Benchmark:
    """A long-running program whose input sets the amount of work."""

    name: str
    header: str
    build: Callable[[Compiler], None]
    # From a scale to an input that takes roughly that many times the default's work.
    make_input: Callable[[int], bytes]
    # From an input to the right output, computed without any Brainfuck.
    reference: Callable[[bytes], bytes]
    # For --size: a few million commands, and a scale that keeps the fastest backend busy.
    small_input: bytes
    large_scale: int
    cell_bits: int = 8

    def source(self) -> str:
        reserved = RESERVED_CHARACTERS.intersection(self.header)
        if reserved:
            raise ValueError(f"the header of {self.name} contains {''.join(sorted(reserved))}")
        compiler = Compiler()
        self.build(compiler)
        code = compiler.code()
        lines = [code[start:start + LINE_WIDTH] for start in range(0, len(code), LINE_WIDTH)]
        credit = "Generated for bfbench from programs/sources/bench"
        return "\n".join([textwrap.dedent(self.header).strip(), credit, "", *lines, ""])

    def program(self, data: bytes) -> Program:
        return Program(self.name, self.source(), data, self.reference(data), self.cell_bits)
