"""Tests the output and exit status of `report`, `compare` and `profile`."""

import json
import os
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BFBENCH = Path(os.environ.get("BFBENCH", ROOT / "build/bfbench")).resolve()
HEADER = ("format_version,program,backend,opt_level,cell_bits,eof,repetition,status,prepare_ns,"
          "run_ns,total_ns\n")


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def results(self, name, ns, program="a"):
        return self.write(name, HEADER + "".join(
            f"1,{program},jit,3,8,zero,{n},ok,,,{ns + n}\n" for n in range(7)))

    def bfbench(self, *arguments, stdin=""):
        return subprocess.run([BFBENCH, *arguments], cwd=self.folder, input=stdin, text=True,
                              capture_output=True, check=False)

    def test_report_keeps_files_apart(self):
        done = self.bfbench("report", "--format=json", self.results("a.csv", 1000),
                            self.results("b.csv", 5000))
        times = [run["programs"][0]["results"][0]["total_ns"]
                 for run in json.loads(done.stdout)["runs"]]
        self.assertEqual(times, [{"value": 1003, "low": 1000, "high": 1006},
                                 {"value": 5003, "low": 5000, "high": 5006}])

    def test_compare_exits_by_what_it_finds(self):
        old, slow = self.results("old.csv", 100_000), self.results("slow.csv", 115_000)
        other = self.results("other.csv", 100_000, program="b")
        for status, arguments in [(0, [old, old]), (0, [slow, old]), (1, [old, slow]),
                                  (0, [old, slow, "--threshold=20%"]), (2, [old, other]),
                                  (2, [old, "missing.csv"])]:
            with self.subTest(arguments):
                self.assertEqual(self.bfbench("compare", *arguments).returncode, status)

    def test_profile_prefers_the_input_file_to_standard_input(self):
        program = self.write("cat.b", ",[.,]")
        self.assertIn("output: 2 bytes", self.bfbench("profile", program, stdin="hi").stdout)
        self.write("cat.in", "hello")
        self.assertIn("output: 5 bytes", self.bfbench("profile", program, stdin="hi").stdout)

    def test_profile_reports_after_ctrl_c(self):
        with subprocess.Popen([BFBENCH, "profile", self.write("cat.b", ",[.,]")], cwd=self.folder,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                              text=True) as process:
            process.stdin.write("x" * 1_000_000)  # More than a pipe holds, so it is running by now.
            process.stdin.flush()
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), 3)
            self.assertIn("a loop: does I/O", process.stdout.read())
            self.assertIn("interrupted", process.stderr.read())


if __name__ == "__main__":
    unittest.main()
