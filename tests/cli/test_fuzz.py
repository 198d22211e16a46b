"""The fuzzer as people use it. tests/harness/fuzz plants faults in backends; these, in engines."""

import re
import shlex
import signal
import unittest

from cli_support import BFBENCH, BUILT_IN, CliTest, processes_in, wait_until

SIGNED_TEST = ("*pointer != 0", "(signed char)*pointer > 0")


class FuzzTest(CliTest):
    def fuzz(self, *arguments, **options):
        return self.bfbench("fuzz", "--seed=1", "--jobs=2", *arguments, **options).decode()

    def test_counts_programs_runs_and_rewrites(self):
        report = self.fuzz("--programs=200")
        self.assertRegex(report, rf"200 programs .*, {200 * len(BUILT_IN)} runs, 0 findings\n")
        self.assertRegex(report, r"multiply-loop +[1-9]")
        self.assertFalse((self.folder / "findings").exists())

    def test_switches_can_be_fixed(self):
        self.assertRegex(self.fuzz("--programs=200", "--disable=scan"), r"scan-loop +0\n")

    def test_a_textbook_interpreter_has_no_findings(self):
        self.assertIn("300 runs, 0 findings", self.fuzz("--programs=300", self.textbook()))
        self.assert_nothing_is_left()

    def test_keeps_inside_other_dialects(self):
        for changes, keys, dialect in [
            ([("unsigned char", "unsigned"), ("EOF ? 0", "EOF ? *pointer")], "", "eof=unchanged"),
            ([("*pointer = byte == EOF ? 0 :", "if (byte == EOF) return; *pointer =")], "", "halt"),
            ([("*pointer = byte == EOF ? 0 : byte;", "")], "", "eof=no-input"),
            ([("++*pointer", "*pointer += *pointer < 255"),
              ("--*pointer", "*pointer -= *pointer > 0")], "", "overflow=saturate"),
            ([("putchar(*pointer)", "putchar(*pointer & 127)")], 'io = "text"', "io=text"),
        ]:
            with self.subTest(dialect):
                self.textbook(*changes)
                self.write("e.toml", f'[mine]\nrun = "./bf {{file}}"\n{keys}')
                self.fuzz("--programs=60", "--engines=e.toml", says=dialect)

    def test_tries_each_width_that_an_engine_takes(self):
        engine = f"--engine=mine={BFBENCH} run --cell-bits={{cell_bits}} {{file}}"
        self.fuzz("--programs=30", engine, says="{cell_bits} 64: 64-bit cells")

    def test_a_finding_is_shrunk_saved_and_replayed(self):
        report = self.fuzz("--programs=1000", "--max-findings=1", "--out=it's found",
                           self.textbook(SIGNED_TEST), status=1)
        self.assertRegex(report, "^engine mine: ")
        saved = {path.suffix: path for path in (self.folder / "it's found").iterdir()}
        self.assertEqual(sorted(saved), [".b", ".in", ".out", ".toml"])
        self.assertLess(len(saved[".b"].read_text()), 40)
        self.bfbench("check", "it's found")

        replay = shlex.split(re.search(r"replay +bfbench (.*)", report)[1])
        self.assertIn(report.splitlines()[0], self.bfbench(*replay, status=1).decode())
        self.textbook()
        self.assertEqual(self.bfbench(*replay), b"engine mine: agrees\n")
        self.assert_nothing_is_left()

    def test_a_finding_that_cannot_be_saved_is_printed(self):
        report = self.fuzz("--programs=1000", "--max-findings=1", "--out=/dev/null/found",
                           self.textbook(SIGNED_TEST), status=2, says="Not a directory")
        self.assertRegex(report, r"program +[-+<>.,\[\]]+\n")

    def test_the_time_limit_holds_while_a_run_hangs(self):
        self.write("hang.sh", f'[ -e armed ] && exec sleep 1000; exec {BFBENCH} run "$1"')
        process = self.start("fuzz", "--seconds=1", "--jobs=1", "--engine=mine=sh hang.sh {file}")
        while b"fuzzing with" not in process.stderr.readline():
            self.assertIsNone(process.poll())
        self.write("armed", "")
        self.assertRegex(process.stderr.read() + process.stdout.read(),
                         b"the time ran out|engine mine: ")
        process.wait()
        # The warden of a killed worker ends the engine a moment later.
        wait_until(lambda: not processes_in(self.folder))
        self.assert_nothing_is_left()

    def test_replays_on_every_backend(self):
        report = self.fuzz("--replay", self.write("p.b", "++[>+<-] comment"))
        self.assertEqual(report.count(": agrees\n"), len(BUILT_IN))

    def test_refusals_name_the_cause(self):
        self.fuzz("--replay=none.b", status=2, says="none.b")
        self.fuzz("--replay", self.write("p.b", "+["), status=2, says="p.b:1:2")
        self.fuzz("--replay", self.write("p.b", "+[>+]"), status=2, says="reference interpreter")
        self.fuzz("--engine=mine=./absent {file}", status=2, says="./absent")
        self.fuzz(self.textbook(), "--cell-bits=16", status=2, says="--cell-bits")
        self.fuzz("--opt=1", "--passes=fold", status=2, says="give one of them")
        self.fuzz(self.textbook(), "--out", self.write("file", ""), status=2, says="file")

    def test_an_interrupt_prints_the_summary_and_leaves_nothing(self):
        process = self.start("fuzz", "--seconds=1000", "--jobs=2", self.textbook())
        while b"fuzzing with" not in process.stderr.readline():
            self.assertIsNone(process.poll())
        process.send_signal(signal.SIGINT)
        self.assertIn(b"0 findings", process.stdout.read())
        self.assertEqual(process.wait(), -signal.SIGINT)
        wait_until(lambda: not processes_in(self.folder))
        self.assert_nothing_is_left()


if __name__ == "__main__":
    unittest.main()
