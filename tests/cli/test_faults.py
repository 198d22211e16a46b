"""Programs that run away, and streams that block or fail."""

import os
import pty
import signal
import subprocess
import unittest
from unittest import mock

from cli_support import BUILT_IN, PATIENCE, PLAINEST, CliTest, processes_in, wait_until


def hold_sigpipe_ignored():
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)


class LimitTest(CliTest):
    def test_running_off_the_tape_is_a_message(self):
        def check(backend):
            for move in "><":
                for stride in (1, 3, 200_000):
                    self.write("p.b", f"+.[{move * stride}+]")
                    output = self.bfbench("run", backend, "--tape-cells=1000000", "p.b",
                                          status=3, says="--tape-cells")
                    self.assertEqual(output, b"\1")
        self.on_every_backend(check)

    def test_an_endless_loop_that_stores_past_the_limit_is_stopped(self):
        code = "+[" + ">" * 10_000 + "[-]+" + "<" * 10_000 + "]"
        self.on_every_backend(
            lambda b: self.bfbench("run", b, "--tape-cells=100", "-e", code, status=3,
                                   says="tape limit"))

    def test_the_default_tape_ends_too(self):
        for code in ("+[>+]", "+[<+]"):
            self.bfbench("run", "-e", code, status=3, says="more than 67108864 cells")

    def test_a_scan_that_finds_nothing_runs_off_the_tape(self):
        def check(backend):
            for code in ("-[+>-]", "-[+<-]", "+[->>+]", "+[-<<<<+]"):
                self.bfbench("run", backend, "--tape-cells=100000", "-e", code,
                             status=3, says="tape limit")
        self.on_every_backend(check)

    def test_only_the_timeout_ends_an_endless_loop(self):
        def check(backend):
            for code in ("+.[]", "+.[--]"):
                self.bfbench("run", backend, "--timeout=0.1", "-e", code,
                             status=3, says="--timeout")
        self.on_every_backend(check)

    def test_the_wrong_eof_rule_ends_at_the_read_limit(self):
        def check(backend):
            output = self.bfbench("run", backend, "--eof=unchanged", "-e", ",[.,]", stdin=b"a",
                                  status=3, says="--eof=zero")
            self.assertEqual(output, b"a" * 100_001)
        self.on_every_backend(check)


class PlaceTest(CliTest):
    def test_every_limit_names_its_loop(self):
        def check(backend):
            for loop, flag, limit in [("[>+]", "--tape-cells=100000", "tape"),
                                      ("[->>+]", "--tape-cells=100000", "tape"),
                                      ("[,+]", "--eof-reads=50000", "read"),
                                      ("[>+<]", "--timeout=1", "time")]:
                # The input decides which of two loops runs.
                self.write("p.b", f",[\n+[<<+]]\n,[ {loop}]")
                self.bfbench("run", backend, flag, "p.b", stdin=b"\0\1", status=3,
                             says=f"p.b:3:4: {limit} limit")
        self.on_every_backend(check, [PLAINEST, *BUILT_IN[-2:]])

    def test_names_the_loop_that_waits_for_input(self):
        def check(backend):
            process = self.start("run", backend, "--timeout=0.2", "-e", "+[-]+[.,]")
            self.assertIn(b"-e:1:6: time limit", process.stderr.read())
        self.on_every_backend(check, [PLAINEST, *BUILT_IN[-2:]])

    def test_strict_stops_at_the_first_command_that_is_not_portable(self):
        for code, says in [("+.\n<>", "-e:2:1: strict: < moves left of cell 0"),
                           ("+.>-+", "-e:1:4: strict: - takes cell 1 below 0"),
                           ("+.[+]", "-e:1:4: strict: + takes cell 0 above 255"),
                           ("+.[>+]", "-e:1:4: strict: > moves right of cell 29999")]:
            output = self.bfbench("run", "--strict", "-e", code, status=3, says=says)
            self.assertEqual(output, b"\1")
        self.assertIn("at cell 29999: 1 1 1 1 1 1 1 1 [1]\n", self.errors)
        self.assertEqual(self.bfbench("run", "--strict", "--cell-bits=16", "-e", "+" * 257 + "."),
                         b"\1")
        self.bfbench("run", "--strict", "--eof-reads=5", "-e", "+[>,<]", status=3,
                     says="-e:1:2: read limit")
        self.bfbench("run", "--strict", "--opt=1", "-e", "+", status=2, says="takes no")


class CompilerTest(CliTest):
    def use_compiler(self, script):
        self.write("cc.sh", script)
        self.enterContext(mock.patch.dict(os.environ, CC="sh cc.sh"))

    def assert_it_started_and_is_gone(self):
        self.assertTrue((self.folder / "started").exists())
        wait_until(lambda: not processes_in(self.folder))
        self.assert_nothing_is_left()

    def test_a_compiler_that_hangs_is_a_timeout_and_leaves_no_files(self):
        self.use_compiler('touch started "$TMPDIR/half-built.s"; exec sleep 1000')
        self.bfbench("check", self.write("p.b", "+"), "--backend=c", "--timeout=2", status=1,
                     says="c: p.b: timeout")
        self.assert_it_started_and_is_gone()

    def test_the_timeout_of_run_covers_the_build(self):
        self.use_compiler("trap '' TERM; sleep 1000 & touch started; wait")
        self.bfbench("run", "--backend=c", "--timeout=2", "-e", "+", status=3,
                     says="time limit: the C compiler had not finished after 2 s; --timeout")
        self.assert_it_started_and_is_gone()

    def test_an_interrupted_build_leaves_nothing(self):
        self.use_compiler('sleep 1000 & touch "$TMPDIR/half-built.s" started; wait')
        process = self.start("run", "--backend=c", "-e", "+")
        wait_until((self.folder / "started").exists)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), -signal.SIGINT)
        self.assert_it_started_and_is_gone()

    def test_a_build_succeeds_where_children_are_ignored(self):
        for timeout in (0, 300):
            output = self.bfbench("run", "--backend=c", f"--timeout={timeout}", "-e", "+.",
                                  preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
            self.assertEqual(output, b"\1")


class StreamTest(CliTest):
    def test_a_prompt_shows_before_the_read_blocks(self):
        def check(backend):
            process = self.start("run", backend, "--timeout=300", "-e", "+.,.")
            self.assertEqual(os.read(process.stdout.fileno(), 1), b"\1")
            self.assertEqual(process.communicate(b"x"), (b"x", b""))
        self.on_every_backend(check)

    def test_a_terminal_gets_output_at_once_and_ctrl_c_ends_the_run(self):
        def check(backend):
            ours, theirs = pty.openpty()
            process = self.start("run", backend, "--timeout=300", "-e", "+.[]", stdout=theirs)
            os.close(theirs)
            self.assertEqual(os.read(ours, 1), b"\1")
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), -signal.SIGINT)
            os.close(ours)
        self.on_every_backend(check)

    def test_a_closed_pipe_ends_an_endless_printer_quietly(self):
        def check(backend):
            for prepare, status in ((None, -signal.SIGPIPE), (hold_sigpipe_ignored, 0)):
                process = self.start("run", backend, "-e", "+[.]", preexec_fn=prepare)
                process.stdout.read(1)
                process.stdout.close()
                self.assertEqual((process.stderr.read(), process.wait()), (b"", status))
        self.on_every_backend(check)

    def test_output_that_nobody_reads_defeats_neither_the_timeout_nor_a_signal(self):
        process = self.start("run", "--timeout=0.1", "-e", "+[.]", stderr=subprocess.STDOUT)
        self.assertEqual(process.wait(PATIENCE), 3)
        process = self.start("run", "-e", "+[.]")
        os.read(process.stdout.fileno(), 1)
        process.terminate()
        self.assertEqual(process.wait(PATIENCE), -signal.SIGTERM)

    def test_a_full_disk_is_an_error(self):
        self.write("p.b", "+.")
        failure = {"status": 2, "says": "No space left on device"}
        with open("/dev/full", "wb") as full:
            for code in ("+.", "+[.]"):
                self.on_every_backend(
                    lambda b: self.bfbench("run", b, "-e", code, stdout=full, **failure))
            for arguments in (["dump", "p.b"], ["check", "p.b"], ["list"], ["--help"],
                              ["p.b", "--no-gate", "--repetitions=1"]):
                self.bfbench(*arguments, stdout=full, **failure)
        for flag in ("--csv", "--benchmark-json"):
            self.bfbench("p.b", "--no-gate", "--repetitions=1", f"{flag}=/dev/full", "--overwrite",
                         **failure)


if __name__ == "__main__":
    unittest.main()
