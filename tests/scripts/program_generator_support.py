"""Makes the generator importable, and runs what it emits."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))

from program_generator.interpreter import trace  # noqa: E402


def interpret(source, data=b"", cell_bits=8, eof="zero"):
    return trace(source, data, cell_bits, eof).output
