"""The main command, and `check`, `dump` and the help."""

import json
import os
import pty
import re
import signal
import subprocess
import unittest
from collections import Counter
from unittest import mock

from cli_support import (BACKENDS, BFBENCH, BUILT_IN, FASTEST, PLAINEST, ROOT, CliTest, listed,
                         wait_until)

QUICK = ["p.b", "--no-gate", "--repetitions=1", "--csv=out.csv"]


class BenchTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write("p.b", ",[>++<-]>.")
        self.write("p.in", "!")

    def test_gates_times_and_records(self):
        self.write("p.out", "B")
        table = self.bfbench("p.b", "--backend=all", "--repetitions=2",
                             says=f"Gate: {len(BUILT_IN)} of {len(BUILT_IN)} passed").decode()
        (file,) = (self.folder / "results").iterdir()
        rows = self.rows(file)
        self.assertEqual(Counter(row["backend"] for row in rows), dict.fromkeys(BUILT_IN, 2))
        for row in rows:
            self.assertEqual((row["status"], row["measured"], row["commands"]),
                             ("ok", "in-process", str(2 + 33 * 6 + 2)))
            self.assertRegex(table, rf"p +{row['backend']} ")

    def test_repeats_by_itself_until_there_is_an_interval(self):
        self.bfbench("p.b", "--no-gate", f"--backend={FASTEST}", "--csv=out.csv")
        self.assertGreaterEqual(len(self.rows()), 6)

    def test_a_wrong_output_is_a_finding_and_gets_no_time(self):
        self.write("p.out", "C")
        self.bfbench(*QUICK, status=1, says='byte 0: expected "C", got "B"')
        self.assertEqual({(row["status"], row["total_ns"]) for row in self.rows()}, {("wrong", "")})

    def test_too_slow_is_a_row_in_timing_and_a_failure_in_check(self):
        self.write("p.b", "+[]")
        self.bfbench(*QUICK, "--timeout=0.05", status=2, says="nothing could be compared")
        self.assertEqual({row["status"] for row in self.rows()}, {"timeout"})
        self.bfbench("check", "p.b", "--timeout=0.05", status=1, says="timeout")

    def test_files_are_replaced_only_on_request(self):
        self.write("out.csv", "precious")
        self.bfbench(*QUICK, status=2, says="--overwrite")
        self.bfbench("p.b", "--benchmark-json=out.csv", status=2, says="--overwrite")
        self.assertEqual((self.folder / "out.csv").read_text(), "precious")
        self.bfbench(*QUICK, "--overwrite")
        self.assertEqual(len(self.rows()), len(BUILT_IN))

    def test_a_bad_request_writes_no_file(self):
        self.bfbench(*QUICK, "--baseline=absent", status=2, says="--baseline: expected")
        self.bfbench(*QUICK, "--core=1000", status=2, says="cannot run on core 1000")
        self.assertFalse((self.folder / "out.csv").exists())

    def test_a_request_that_fails_replaces_nothing(self):
        self.write("out.csv", "precious")
        (self.folder / "link").symlink_to("out.csv")
        for flag, cause in [("--benchmark-json=absent/b.json", "No such file"),
                            ("--benchmark-json=./out.csv", "the same file"),
                            ("--benchmark-json=link", "the same file"),
                            ("--fail-slower=1", "needs --baseline")]:
            self.bfbench(*QUICK, "--overwrite", flag, status=2, says=cause)
        self.assertEqual((self.folder / "out.csv").read_text(), "precious")
        self.bfbench("p.b", "--csv=new.csv", "--benchmark-json=./new.csv", status=2, says="same")
        self.write("results", "")
        self.bfbench("p.b", status=2, says="results cannot be made: File exists")
        self.assertEqual(list(self.folder.glob("*.partial")), [])

    def test_google_benchmark_is_steered_by_neither_the_environment_nor_a_name(self):
        self.write("kept", "precious")
        self.write("DISABLED_p.b", "+.")
        self.enterContext(mock.patch.dict(
            os.environ, BENCHMARK_OUT="kept", BENCHMARK_LIST_TESTS="1", BENCHMARK_FILTER="absent",
            BENCHMARK_MIN_WARMUP_TIME="100", BENCHMARK_REPETITIONS="9", BENCHMARK_FORMAT="?"))
        self.bfbench("DISABLED_p.b", *QUICK, f"--backend={PLAINEST}")
        self.assertEqual([row["status"] for row in self.rows()], ["ok", "ok"])
        self.assertEqual((self.folder / "kept").read_text(), "precious")

    def test_any_file_name_gives_valid_files_and_a_safe_terminal(self):
        name = os.fsdecode(b"caf\xe9\x1b[2J\xc2\x9b.b")
        self.write(name, "+.")
        table = self.bfbench(name, *QUICK[1:], "--benchmark-json=b.json").decode()
        self.assertIn(r"caf\xe9\x1b[2J\x9b", table)
        self.assertEqual(self.rows()[0]["program"], "caf\\xe9\x1b[2J\x9b")
        json.loads((self.folder / "b.json").read_text())
        self.write(name, "[")
        self.bfbench("run", name, status=2, says=r"caf\xe9\x1b[2J\x9b.b:1:1")

    def test_records_processor_time_and_warns_of_an_engine_that_waits(self):
        self.write("slow.sh", f'grep -q "^,.>++<-.>.$" "$1" && sleep 0.3; exec {BFBENCH} run "$1"')
        table = self.bfbench(*QUICK, f"--backend={FASTEST}", "--engine=idle=sh slow.sh {file}")
        self.assertIn(b"idle was off the processor", table)
        self.assertTrue(all(int(row["cpu_ns"]) > 0 for row in self.rows()))
        if not self.rows()[0]["cycles"]:
            self.assertIn(b"hardware counters are empty: ", table)

    def test_an_entrant_that_is_surely_slower_fails_the_run(self):
        self.write("p.b", "-[>-[>-[-]<-]<-].")
        flags = [*QUICK, "--overwrite", "--repetitions=7", "--backend=jumps,goto"]
        self.bfbench(*flags, "--baseline=goto", "--fail-slower=1", status=1, says="SLOWER: jumps")
        self.bfbench("report", "out.csv", "--baseline=jumps", "--fail-slower=1",
                     says="Nothing is surely slower")

    def test_counts_the_ops_of_each_step_of_a_cumulative_ablation(self):
        self.bfbench(*QUICK, "--cumulative", "--backend=goto", "--opt=2")
        ops = {row["pass_on"]: int(row["ops"]) for row in self.rows()}
        self.assertEqual([ops["none"], ops["fold"]], [2 + 33 * 6 + 2, 2 + 33 * 5 + 2])
        self.assertLess(ops["multiply"], 10)

    def test_times_every_backend_at_every_level(self):
        self.bfbench(*QUICK, "--opt=0,1,2,3")
        self.assertCountEqual([(row["backend"], row["opt_level"]) for row in self.rows()],
                              [(backend, level) for backend in BUILT_IN for level in "0123"])

    def test_ablates_each_pass_on_the_fastest_backend(self):
        self.bfbench(*QUICK, "--ablate", "--opt=3")
        self.assertCountEqual([(row["backend"], row["pass_off"]) for row in self.rows()],
                              [(FASTEST, name) for name in ["", *listed("passes")]])

    def test_google_benchmarks_json_holds_the_same_times(self):
        self.bfbench(*QUICK, "--repetitions=3", f"--backend={PLAINEST}", "--benchmark-json=b.json")
        runs = json.loads((self.folder / "b.json").read_text())["benchmarks"]
        self.assertEqual([(run["name"], round(run["real_time"])) for run in runs],
                         [(f"p/{PLAINEST}", int(row["total_ns"])) for row in self.rows()])

    def test_google_benchmarks_json_weighs_every_pair_alike(self):
        self.write("slow.b", "-[>-[>-[>++++[-]<-]<-]<-].")
        self.bfbench("p.b", "slow.b", "--no-gate", "--budget=0", "--backend=jumps",
                     "--csv=out.csv", "--benchmark-json=b.json")
        runs = json.loads((self.folder / "b.json").read_text())["benchmarks"]
        counts = Counter(run["name"] for run in runs)
        self.assertEqual(counts["p/jumps"], counts["slow/jumps"])

    def test_shows_progress_only_on_a_terminal(self):
        self.bfbench(*QUICK)
        self.assertNotIn("\r", self.errors)
        ours, theirs = pty.openpty()
        self.start(*QUICK, "--overwrite", stderr=theirs).communicate()
        self.assertIn(b"% timing p/", os.read(ours, 1 << 16))
        os.close(ours)
        os.close(theirs)

    def test_ctrl_c_leaves_a_whole_csv_and_no_process(self):
        for extra in ([], [f"--engine=copy={BFBENCH} run {{file}}"]):
            csv = self.folder / "out.csv"
            csv.unlink(missing_ok=True)
            process = self.start(*QUICK, "--repetitions=1000000", *extra, start_new_session=True)
            wait_until(lambda: csv.exists() and csv.read_text().count("\n") > 10)
            os.killpg(process.pid, signal.SIGINT)
            table, _ = process.communicate()
            self.assertEqual(process.returncode, -signal.SIGINT)
            self.assertEqual({row["status"] for row in self.rows()}, {"ok"})
            self.assertIn(b"median", table)
            self.assert_nothing_is_left()


class CheckTest(CliTest):
    def test_the_built_in_backends_pass_the_conformance_corpus_at_every_level(self):
        count = len(list((ROOT / "programs/conformance").glob("*.b")))
        report = self.bfbench("check", "--opt=0,1,2,3", "--timeout=300").decode()
        self.assertEqual(report.count(f" {count} passed\n"), 4 * len(BUILT_IN))

    def test_dump_shows_the_ir_after_any_pass(self):
        self.write("p.b", ",\n++.")
        self.assertEqual(len(self.bfbench("dump", "p.b", "--opt=0").splitlines()), 4)
        self.assertRegex(self.bfbench("dump", "p.b", "--after=fold").decode(), r"2:1 .*\+= 2\n")

    def test_dump_knows_the_stages_that_it_names(self):
        self.bfbench("dump", self.write("p.b", ",[.,]"), "--stage=?", status=2)
        for stage in re.split(", | or ", re.search("expected (.*), not", self.errors)[1]):
            self.assertIn(b"1:3", self.bfbench("dump", "p.b", f"--stage={stage}"), stage)


class HelpTest(CliTest):
    def test_every_command_has_help_with_examples(self):
        overview = self.bfbench("--help").decode()
        commands = re.findall(r"^  (\w+)  ", overview.split("Commands")[1], re.MULTILINE)
        self.assertIn("run", commands)
        for command in commands:
            self.assertRegex(self.bfbench(command, "--help").decode(),
                             rf"Examples:\n.*bfbench {command}")
        self.assertRegex(self.bfbench("--version").decode(), r"^bfbench \d+\.\d+\.\d+\n$")

    def test_completion(self):
        def complete(*words):
            script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); word=${*: -1};'
                      '_bfbench "$1" "${word#=}" "${*: -2:1}"; echo "${COMPREPLY[@]}"')
            command = ["bash", "-c", script, ROOT / "scripts/completion.bash", BFBENCH, *words]
            return subprocess.check_output(command, text=True).split()

        self.assertEqual(complete("ch"), ["check"])
        self.assertEqual(complete("run", "--cell"), ["--cell-bits="])
        self.assertEqual(complete("--repe"), ["--repetitions="])
        self.assertLessEqual({"all", *BACKENDS}, set(complete("--backend", "=")))
        self.assertEqual(complete("run", "--disable", "=", "fold,cle"), ["fold,clear"])
        self.assertEqual(complete("run", "hel"), [])


if __name__ == "__main__":
    unittest.main()
