"""Pieces of Brainfuck shared by the conformance cases."""

from .builder import add_commands, move_commands

CELL_WIDTHS = (8, 16, 32, 64)

# Output shows only a cell's low byte. This writes 1 if the whole cell is zero and 0 if not, in
# constant time. It needs two zero cells to the right, and restores them and the pointer.
WRITE_IS_ZERO = ">+<[>-]>[>]<.[-]<"
YES, NO = b"\1", b"\0"


def low_bytes(*values: int) -> bytes:
    return bytes(value % 256 for value in values)


def at(offset: int, code: str) -> str:
    """Run balanced `code` on the cell at `offset`, and come back."""
    return move_commands(offset) + code + move_commands(-offset)


def read_cells(count: int) -> str:
    """Fill `count` cells from the input, and come back to the first."""
    return ">".join("," * count) + move_commands(1 - count)


def write_cells(count: int) -> str:
    """Write `count` cells, and come back to the first."""
    return ">".join("." * count) + move_commands(1 - count)


def write_equals(value: int) -> str:
    """Write YES if the whole cell holds `value`, subtracting `value` from it on the way."""
    return add_commands(-value) + WRITE_IS_ZERO
