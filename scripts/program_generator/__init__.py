"""Turns the Python in programs/sources/ into Brainfuck programs and their data files."""
