"""No engine with a bug passes `check`, and no correct one fails it."""

import json
import resource
import sys
import unittest

import zoo
from cli_support import TEXTBOOK, CliTest

ALONE = ["check", "--backend=none"]


def use_the_usual_stack():
    resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20))


class ZooTest(CliTest):
    def engine(self, changes, keys=""):
        self.textbook(zoo.HEADERS, *changes)
        return "--engines=" + self.write("engines.toml", f'[mine]\nrun = "./bf {{file}}"\n{keys}')

    def test_every_bug_fails_and_is_named(self):
        for name, (changes, words) in zoo.BUGGY.items():
            with self.subTest(name):
                self.bfbench(*ALONE, self.engine(changes), status=1, says=words,
                             preexec_fn=use_the_usual_stack)

    def test_every_odd_habit_passes_and_is_described(self):
        for name, (changes, keys, words) in zoo.CORRECT.items():
            with self.subTest(name):
                report = self.bfbench(*ALONE, self.engine(changes, keys)).decode()
                self.assertIn(words, self.errors + report)

    def test_a_text_engine_runs_most_of_what_a_byte_engine_does(self):
        def passed(keys):
            report = self.bfbench(*ALONE, "--format=json", self.engine([], keys))
            return json.loads(report)["entrants"][0]["passed"]
        of_bytes = passed("")
        self.assertGreater(of_bytes, 280)
        self.assertGreaterEqual(passed('io = "text"'), 0.85 * of_bytes)

    def test_a_failed_probe_is_one_line(self):
        report = self.bfbench(*ALONE, self.engine(zoo.BUGGY["cells wrap with % 255"][0]), status=1)
        self.assertEqual(self.errors, "mine: fails a probe: 255 + 1 gave 1\n")
        self.assertRegex(report.decode(), r"^mine +0 passed, 1 failed, \d+ not run\n")

    def test_an_exception_at_the_end_of_input_is_a_bug_unless_declared(self):
        source = (TEXTBOOK / "jump_table.py").read_text().replace(' or b"\\0"', "")
        run = f'[mine]\nrun = "{sys.executable} -S {self.write("bf.py", source)} {{file}}"\n'
        check = [*ALONE, "--engines=engines.toml", "constant-output"]
        self.write("engines.toml", run)
        self.bfbench(*check, status=1, says='IndexError: index out of range; if that is meant')
        self.write("engines.toml", run + 'eof = "error"')
        self.bfbench(*check, says="eof=error")

    def test_an_engine_is_held_to_what_it_declares(self):
        for key, words in [("cell_bits = 16", "cell_bits is declared as 16, but is 8"),
                           ('overflow = "error"', "overflow is declared as error, but is wrap"),
                           ('eof = "halt"', "eof is declared as halt, but is zero"),
                           ("tape_cells = 40000", "tape_cells is declared as 40000")]:
            with self.subTest(key):
                self.bfbench(*ALONE, self.engine(zoo.ring(30_000), key), status=1, says=words)
        self.bfbench(*ALONE, "--cell-bits=32", self.engine([]), "constant-output",
                     status=1, says="declared as 32")
        self.bfbench(*ALONE, "--eof=unchanged", self.engine([]), "constant-output",
                     status=1, says="declared as unchanged")
        self.bfbench(*ALONE, "--eof=halt", self.engine([]), "constant-output",
                     status=1, says="declared as halt")
        self.bfbench(*ALONE, "--cell-bits=8", "--eof=zero", self.engine([]), "constant-output")


if __name__ == "__main__":
    unittest.main()
