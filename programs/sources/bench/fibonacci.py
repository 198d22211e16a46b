"""Long decimal additions: a sweep that adds, and a sweep of nested ifs that carries."""

from program_generator.compiler import Compiler
from program_generator.program import Benchmark
from program_generator.registers import Registers
from program_generator.text import ZERO, read_number, write_text

DIGITS = 60
LINES, TERMS_PER_SCALE = 100, 200


def build(c: Compiler) -> None:
    lines, groups, group_size = c.variables(3)
    bank = Registers(c, base=10, digits=DIGITS, count=2)
    current, following = bank.names

    def advance() -> None:
        with bank.sweep_up():
            c.move(current, bank.spare)
            c.move(following, current, bank.spare)
            c.move(bank.spare, following)
        bank.carry(following)

    bank.add_constant(following, 1)
    for count in (lines, groups, group_size):
        read_number(c, count)
    with c.times(lines):
        with c.times(groups), c.times(group_size):
            advance()
        with bank.sweep_down():
            c.add(current, ZERO)
            c.write(current)
            c.add(current, -ZERO)
        write_text(c, "\n")


def make_input(scale: int) -> bytes:
    groups = min(scale, 250)
    return f"{min(255, round(LINES * scale / groups))} {groups} {TERMS_PER_SCALE}\n".encode()


def reference(data: bytes) -> bytes:
    lines, groups, group_size = map(int, data.split())
    modulus = 10 ** DIGITS
    before, at = 1, 0
    for _ in range(groups * group_size):
        before, at = at, (before + at) % modulus
    # F(m + n) = F(m) F(n - 1) + F(m + 1) F(n), which takes a whole line's terms in one step.
    current, following, output = 0, 1, ""
    for _ in range(lines):
        current, following = ((current * before + following * at) % modulus,
                              (following * before + (current + following) * at) % modulus)
        output += f"{current:0{DIGITS}}\n"
    return output.encode()


BENCHMARK = Benchmark(
    name="fibonacci",
    header="""
        Prints the last 60 digits of evenly spaced Fibonacci numbers
        Input: lines to print; then two factors whose product is the spacing
    """,
    build=build, make_input=make_input, reference=reference,
    small_input=b"5 1 60\n", large_scale=350)
