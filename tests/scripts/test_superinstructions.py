import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
sys.path.insert(0, str(SCRIPTS))

from superinstructions import Instruction, Trace, choose  # noqa: E402


def names(code, parts):
    return {pattern.name for pattern in choose([Trace(code)], parts)}


class ChoiceTest(unittest.TestCase):
    def test_the_hotter_run_comes_first(self):
        code = [Instruction("Skip", 110, 100, 3), Instruction("Set", 10), Instruction("Copy", 10),
                Instruction("Add", 110), Instruction("Scan", 110), Instruction("Halt", 0)]
        self.assertEqual(names(code, 2), {"AddScan"})

    def test_nothing_is_fused_across_a_jump_that_is_always_taken_or_a_call(self):
        code = [Instruction("Skip", 9, 9, 2), Instruction("Set", 0), Instruction("Add", 9),
                Instruction("Perform", 9), Instruction("Add", 9), Instruction("Halt", 0)]
        self.assertEqual(names(code, 50), set())

    def test_the_command_gives_a_hot_loop_a_handler_of_its_own(self):
        counter = Path(os.environ["BFBENCH"]).resolve().parents[1] / "harness/count-instructions"
        with tempfile.TemporaryDirectory() as folder:
            program = Path(folder) / "walk.b"
            program.write_text(",[-[->+<]>]")
            program.with_suffix(".in").write_text("z")
            header = subprocess.run(
                [SCRIPTS / "choose-superinstructions", f"--counter={counter}", program],
                check=True, capture_output=True, text=True).stdout
        self.assertIn("X(LoopAddTransferRepeat, kAdd, kTransfer, kRepeat)",
                      header.partition("BFBENCH_WHOLE_LOOPS")[2])
