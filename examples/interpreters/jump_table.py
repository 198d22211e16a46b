"""A textbook interpreter: 30,000 cells of 8 bits, and a table of matching brackets."""

import sys
from pathlib import Path


def match_brackets(code: str) -> list[int]:
    partner = [0] * len(code)
    open_brackets = []
    for position, command in enumerate(code):
        if command == "[":
            open_brackets.append(position)
        elif command == "]":
            partner[position] = open_brackets.pop()
            partner[partner[position]] = position
    return partner


def run(code: str) -> None:
    partner = match_brackets(code)
    tape = bytearray(30_000)
    pointer = position = 0
    while position < len(code):
        command = code[position]
        if command == ">":
            pointer += 1
        elif command == "<":
            pointer -= 1
        elif command == "+":
            tape[pointer] = (tape[pointer] + 1) & 255
        elif command == "-":
            tape[pointer] = (tape[pointer] - 1) & 255
        elif command == "[":
            if tape[pointer] == 0:
                position = partner[position]
        elif command == "]":
            if tape[pointer] != 0:
                position = partner[position]
        elif command == ".":
            sys.stdout.buffer.write(bytes([tape[pointer]]))
        elif command == ",":
            tape[pointer] = (sys.stdin.buffer.read(1) or b"\0")[0]
        position += 1


if __name__ == "__main__":
    run(Path(sys.argv[1]).read_text(encoding="latin-1"))
