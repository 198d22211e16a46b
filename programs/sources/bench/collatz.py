"""Collatz sequences in a binary register, with a branch on the lowest bit at every step."""

from program_generator.compiler import Compiler
from program_generator.program import Benchmark
from program_generator.registers import Registers
from program_generator.text import DecimalCounter, read_number, write_text

# No sequence that starts below 2^24 leaves this range.
BITS = 48
LINES, NUMBERS_PER_SCALE = 10, 80


def build(c: Compiler) -> None:
    lines, groups, group_size, is_odd, above_one = c.variables(5)
    steps = DecimalCounter(c, max_digits=10)
    bank = Registers(c, base=2, digits=BITS, count=5)
    _, _, start, number, scratch = bank.names

    def compare_with_one() -> None:
        """Adding 2^BITS - 2 overflows unless the number is 1."""
        with bank.sweep_up():
            c.copy(number, scratch, via=bank.spare)
            c.add(scratch, 1)
        c.increase(bank.digit(scratch, 0), -1)
        bank.carry(scratch, overflow=above_one)
        bank.clear(scratch)

    def follow_sequence() -> None:
        c.increase(bank.digit(start, 0), 1)
        bank.carry(start)
        bank.clear(number)
        bank.add(number, start)
        compare_with_one()
        with c.repeat(above_one.cell):
            bank.shift_down(number, underflow=is_odd)
            steps.increment()
            # An odd 2k + 1 goes to 6k + 4 and at once to 3k + 2.
            with c.repeat(is_odd.cell):
                bank.move(number, scratch)
                bank.move(scratch, number, times=3)
                c.increase(bank.digit(number, 0), 2)
                bank.carry(number)
                steps.increment()
            compare_with_one()

    for count in (lines, groups, group_size):
        read_number(c, count)
    with c.times(lines):
        with c.times(groups), c.times(group_size):
            follow_sequence()
        steps.write()
        write_text(c, "\n")


def make_input(scale: int) -> bytes:
    groups = min(scale, 250)
    return f"{round(LINES * scale / groups)} {groups} {NUMBERS_PER_SCALE}\n".encode()


def reference(data: bytes) -> bytes:
    lines, groups, group_size = map(int, data.split())
    lengths = [0, 0]
    for start in range(2, lines * groups * group_size + 1):
        number, steps = start, 0
        while number >= start:
            number, steps = 3 * number + 1 if number % 2 else number // 2, steps + 1
        lengths.append(steps + lengths[number])
    return "".join(f"{sum(lengths[:line * groups * group_size + 1])}\n"
                   for line in range(1, lines + 1)).encode()


BENCHMARK = Benchmark(
    name="collatz",
    header="""
        Prints the running total of the steps that each number takes to reach 1
        Input: lines to print; then two factors whose product is the numbers for each line
    """,
    build=build, make_input=make_input, reference=reference,
    small_input=b"3 1 6\n", large_scale=45)
