"""Outside engines, sound and faulty."""

import signal
import sys
import unittest

from cli_support import BFBENCH, FASTEST, ROOT, TEXTBOOK, CliTest, processes_in, wait_until

ONE_BACKEND = f"--backend={FASTEST}"
QUICK = [ONE_BACKEND, "--no-gate", "--repetitions=2", "--csv=out.csv"]


def like_ours(flags=""):
    return f"--engine=mine={BFBENCH} run {flags} {{file}}"


class EngineTest(CliTest):
    def setUp(self):
        super().setUp()
        self.case("p", "comment!# ,+.", "b", "a")

    def case(self, name, text, output, given="", settings=""):
        for extension, contents in (("b", text), ("out", output), ("in", given),
                                    ("toml", settings)):
            self.write(f"{name}.{extension}", contents)

    def script(self, body):
        """An engine that runs `body` in a shell, with the program as $1."""
        return f"--engine=mine=sh {self.write('engine.sh', body)} {{file}}"

    def statuses(self, backend="mine"):
        return {row["program"]: row["status"] for row in self.rows() if row["backend"] == backend}

    def test_a_textbook_interpreter_has_no_findings(self):
        report = self.bfbench("check", ONE_BACKEND, self.textbook(),
                              says="mine: 8-bit cells, eof=zero, at least 30000 cells").decode()
        self.assertRegex(report, r"mine +\d{3} passed, \d+ unsupported\n")
        self.assertIn("needs 16-bit cells", report)

    def test_an_engine_that_is_only_slow_on_a_dirty_heap_passes(self):
        slow = self.script(f'test -z "$MALLOC_PERTURB_" || exec sleep 600\n{BFBENCH} run "$1"')
        self.assertRegex(self.bfbench("check", "p.b", "--backend=none", "--timeout=3", slow),
                         rb"mine +1 passed")

    def test_a_raised_timeout_gives_the_gate_longer_than_its_ten_seconds(self):
        self.textbook()
        case = (ROOT / "programs/conformance/search-for-one.b").read_text()
        self.write("slow.b", "".join(command for command in case if command in "+-<>[].,"))
        slow = self.script('if cmp -s "$1" slow.b; then touch slept; sleep 10.5; fi\n'
                           'exec ./bf "$1"')
        self.bfbench("p.b", "--backend=none", slow, "--timeout=200", "--repetitions=1",
                     "--csv=out.csv", says="Gate: 1 of 1 passed")
        self.assertTrue((self.folder / "slept").exists())

    def test_the_gate_says_how_much_an_engine_ran(self):
        self.bfbench("p.b", "--backend=none", self.textbook(), "--repetitions=1", "--csv=out.csv",
                     says="Gate: 1 of 1 passed what they can run")
        self.assertRegex(self.errors, r"mine ran only \d+; the other \d+ are unsupported")
        (row,) = self.rows()
        self.assertEqual(row["command"], "./bf {file}")
        self.assertIn("8-bit cells", row["dialect"])
        self.assertGreater(int(row["startup_ns"]), 0)

    def test_an_engine_that_could_run_nothing_has_not_passed(self):
        self.case("reads", "+,.", "\1", settings='eof = "unchanged"')
        self.bfbench("check", "reads.b", self.textbook(), status=2,
                     says="nothing could be compared for mine: reads: needs eof=unchanged")

    def test_each_width_of_an_engine_is_probed(self):
        self.case("wide", "+.", "\1", settings="cell_bits = 16")
        engine = f"--engine=mine=sh {self.folder}/engine.sh {{file}} {{cell_bits}}"
        for body, status, words in [("exit 1", 0, "(cell_bits 16): refuses this width"),
                                    ("echo", 1, "(cell_bits 16): fails a probe")]:
            self.write("engine.sh", f'[ "$2" = 8 ] || {body}\nexec {BFBENCH} run "$1"')
            self.bfbench("check", ".", "--backend=none", engine, status=status, says=words)

    def test_a_compiler_with_fixed_file_names_does_not_race_with_itself(self):
        engine = self.script(f'cp "$1" fixed.b; sleep 0.01; exec {BFBENCH} run fixed.b')
        report = self.bfbench("fuzz", engine, "--jobs=4", "--programs=24", "--seed=1")
        self.assertIn(b" 0 findings", report)

    def test_a_failed_probe_is_a_finding_of_the_fuzzer(self):
        self.bfbench("fuzz", like_ours("--tape-cells=2000"), "--programs=2", status=1,
                     says="fails a probe")

    def test_a_size_is_chosen_that_the_slowest_can_finish(self):
        slow = self.script(f'cat >in; '
                           f'[ $(wc -c <in) = 7531 ] && sleep 100\nexec {BFBENCH} run "$1" <in')
        arguments = ["crc32", "--backend=none", "--no-gate", "--repetitions=1", "--csv=out.csv"]
        self.bfbench(*arguments, "--timeout=4", slow,
                     says="Size: small, as mine is too slow for medium")
        self.assertEqual([(row["size"], row["status"]) for row in self.rows()], [("small", "ok")])

    def test_a_subtle_fault_fails_the_gate_and_the_others_go_on(self):
        engine = self.textbook(("*pointer != 0", "(signed char)*pointer > 0"))
        self.bfbench("p.b", ONE_BACKEND, engine, "--repetitions=1", "--csv=out.csv",
                     status=1, says="Gate: 1 of 2 passed")
        self.assertEqual((self.statuses(), self.statuses(FASTEST)), ({"p": "not-run"}, {"p": "ok"}))

    def test_the_python_example_runs(self):
        engine = f"--engine=mine={sys.executable} {TEXTBOOK / 'jump_table.py'} {{file}}"
        self.assertRegex(self.bfbench("check", "p.b", engine).decode(), r"mine +1 passed\n")

    def test_probes_the_dialect(self):
        for flags, dialect in [
            ("--cell-bits=16 --eof=minus-one", "16-bit cells, eof=minus-one, at least 250000"),
            ("--eof=unchanged --tape-cells=40000", "at least 30000 cells and 29999 to the left"),
            ("--eof-reads=0", "eof=error"),
        ]:
            self.bfbench("check", "p.b", ONE_BACKEND, like_ours(flags), says=dialect)
        self.bfbench("check", "p.b", self.script(f'tr -d "\\r" | {BFBENCH} run "$1"'),
                     status=1, says="input changes byte 13")

    def test_another_dialect_is_unsupported_only_where_it_matters(self):
        self.case("wide", "+" * 256 + "[>+<[-]]>.", "\1", settings="cell_bits = 16")
        self.case("indifferent", "+.", "\1", settings="cell_bits = 16")
        self.case("reads", "+,.", "\1", settings='eof = "unchanged"')
        self.case("far", ">" * 40_000 + "+.", "\1")
        self.bfbench(".", *QUICK, self.textbook())
        self.assertEqual(self.statuses(), {"p": "ok", "indifferent": "ok", "far": "unsupported",
                                           "wide": "unsupported", "reads": "unsupported"})
        self.bfbench(".", *QUICK, "--overwrite", like_ours("--cell-bits={cell_bits}"))
        self.assertEqual((self.statuses()["wide"], self.statuses()["far"]), ("ok", "ok"))

    def test_everything_beside_an_engine_is_a_whole_process(self):
        self.bfbench("p.b", *QUICK, like_ours("--bang-input --debug-hash"))
        self.assertEqual(len(self.rows()), 4)
        for row in self.rows():
            self.assertEqual((row["status"], row["measured"]), ("ok", "whole-process"))
            self.assertGreater(int(row["peak_memory_bytes"]), 0)

    def test_wrong_on_one_program_is_still_timed_on_the_others(self):
        self.case("q", "+-+-+-+.", "\1")
        self.bfbench(".", *QUICK, self.script(f'grep -c -F -e +-+-+- "$1" >/dev/null && echo\n'
                                              f'exec {BFBENCH} run "$1"'), status=1)
        self.assertEqual(self.statuses(), {"p": "ok", "q": "wrong"})

    def test_misbehaviour_becomes_a_row_and_leaves_nothing_running(self):
        for body, status, exit_status, detail in [
            ("kill -SEGV $$", "crash", 1, "SIGSEGV"),
            ("echo no tape >&2; exit 3", "crash", 1, "status 3: no tape"),
            ("(echo no tape; seq 300) >&2; exit 3", "crash", 1, "status 3: no tape 1 2"),
            ("(seq 300; echo no tape) >&2; exit 3", "crash", 1, "299 300 no tape"),
            ("yes", "wrong", 1, "far more than expected"),
            ("setsid sleep 1000 & sleep 1000", "timeout", 0, "after 1 s"),
        ]:
            with self.subTest(body):
                self.bfbench("p.b", *QUICK, "--overwrite", "--timeout=1", self.script(body),
                             status=exit_status)
                (row,) = [row for row in self.rows() if row["backend"] == "mine"]
                self.assertEqual(row["status"], status)
                self.assertIn(detail, row["detail"])
                self.assert_nothing_is_left()

    def test_an_engine_dies_with_the_harness(self):
        for ending in (signal.SIGINT, signal.SIGKILL):
            (self.folder / "started").unlink(missing_ok=True)
            process = self.start("check", "p.b",
                                 self.script("setsid sleep 1000 & touch started; sleep 1000"))
            wait_until((self.folder / "started").exists)
            process.send_signal(ending)
            self.assertEqual(process.wait(), -ending)
            wait_until(lambda: not processes_in(self.folder))

    def test_a_build_step_counts_as_prepare(self):
        self.write("my engines/engines.toml", f"""
            [compiler]
            setup = "cp {{here}}/tool {{work}}/tool"
            build = "sh {{work}}/tool {{file}} {{out}}"
            run = "{BFBENCH} run {{out}}"
        """)
        self.write("my engines/tool", 'cp "$1" "$2"')
        self.bfbench("p.b", *QUICK, "--engines=my engines/engines.toml")
        rows = [row for row in self.rows() if row["backend"] == "compiler"]
        self.assertEqual(len(rows), 2)
        for row in rows:
            self.assertEqual(int(row["prepare_ns"]) + int(row["run_ns"]), int(row["total_ns"]))
        self.assert_nothing_is_left()

    def test_mistakes_in_describing_an_engine(self):
        for flag, message in [
            ("--engine=mine=./absent {file}", "engine mine: cannot start ./absent"),
            ("--engine=mine=cat", "needs {file}"),
            ("--engine=cat {file}", "expected 'NAME=COMMAND {file}'"),
            (f"--engine={FASTEST}=cat {{file}}", "is a backend"),
            ("--engines=absent.toml", "absent.toml: No such file"),
            ("--engines=" + self.write("a.toml", '[a]\nrnu = "x"'), "a.toml:2:1: rnu: unknown"),
            ("--engines=a.toml", "did you mean run?"),
            *(("--engines=" + self.write(key, f'[a]\nrun = "x {{file}}"\n{key} = {value}'),
               words) for key, value, words in [
                   ("eof", '"halts"', "not 'halts'; did you mean halt?"),
                   ("exit_status", 256, "from 0 to 255"), ("pin", '"no"', "true or false"),
                   ("env", '"A=1"', "expected a table"), ("tape_cells", 0, "at least 32"),
                   ("extension", '"/x"', "the ending"),
                   ("program", '"argument"', "needs {source}")]),
            ("--engines=" + self.write("dots.toml", "a." * 500_000 + "a = 1"), "dots"),
            ("--engines=" + self.write("b.toml", 'b = "x"'), "expected [NAME]"),
            ("--engines=" + self.write("c.toml", '[mine]\nsetup = "false"\nrun = "cat {file}"'),
             "the set-up exited with status 1"),
        ]:
            with self.subTest(flag):
                self.bfbench("p.b", *QUICK, flag, status=2, says=message)
        self.bfbench("check", like_ours(), like_ours(), status=2, says="two engines are named")
        self.assertFalse((self.folder / "out.csv").exists())


if __name__ == "__main__":
    unittest.main()
