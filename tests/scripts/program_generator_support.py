"""Makes the generator importable, and runs what it emits."""

import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))


def interpret(source, data=b"", cell_bits=8, eof="zero"):
    """Return the output. The brackets must balance."""
    code = [command for command in source if command in "+-<>[].,"]
    partner, open_brackets = {}, []
    for position, command in enumerate(code):
        if command == "[":
            open_brackets.append(position)
        elif command == "]":
            partner[position] = open_brackets.pop()
            partner[partner[position]] = position

    mask = (1 << cell_bits) - 1
    tape, unread, output = defaultdict(int), iter(data), bytearray()
    pointer = position = 0
    while position < len(code):
        command = code[position]
        if command in "<>":
            pointer += 1 if command == ">" else -1
        elif command in "+-":
            tape[pointer] = (tape[pointer] + (1 if command == "+" else -1)) & mask
        elif command == ".":
            output.append(tape[pointer] & 255)
        elif command == ",":
            at_eof = {"zero": 0, "unchanged": tape[pointer], "minus-one": mask}[eof]
            tape[pointer] = next(unread, at_eof)
        elif (command == "[") == (tape[pointer] == 0):
            position = partner[position]
        position += 1
    return bytes(output)
