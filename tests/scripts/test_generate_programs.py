"""The command line of scripts/generate-programs."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from program_generator_support import ROOT


def generate(*arguments):
    return subprocess.run([sys.executable, ROOT / "scripts/generate-programs", *arguments],
                          capture_output=True, text=True, check=False)


class GenerateProgramsTest(unittest.TestCase):
    def setUp(self):
        self.out = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_committed_files_are_up_to_date(self):
        result = generate("--check")
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_scaling_changes_the_data_and_not_the_code(self):
        self.assertEqual(generate("--scale", "3", "--out", self.out).returncode, 0)
        for bundled in (ROOT / "programs/bench").iterdir():
            with self.subTest(bundled.name):
                is_same = (self.out / bundled.name).read_bytes() == bundled.read_bytes()
                self.assertEqual(is_same, bundled.suffix in (".b", ".toml"))

    def test_check_names_stale_files_and_a_run_repairs_them(self):
        generate("--out", self.out)
        (self.out / "sieve.out").write_text("edited")
        (self.out / "life.in").unlink()
        (self.out / "queens.toml").write_text("cell_bits = 16\n")

        result = generate("--check", "--out", self.out)
        self.assertEqual(result.returncode, 1)
        self.assertEqual([Path(line).name for line in result.stdout.splitlines()],
                         ["life.in", "queens.toml", "sieve.out"])
        self.assertFalse((self.out / "life.in").exists())

        generate("--out", self.out)
        self.assertEqual(generate("--check", "--out", self.out).returncode, 0)

    def test_bad_requests_exit_with_2(self):
        not_a_folder = self.out / "file"
        not_a_folder.touch()
        for arguments in (["--scale", "2"], ["--scale", "0", "--out", self.out],
                          ["--out", not_a_folder]):
            with self.subTest(arguments):
                result = generate(*arguments)
                self.assertEqual(result.returncode, 2)
                self.assertNotIn("Traceback", result.stderr)
