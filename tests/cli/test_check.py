"""`check`: where expectations come from, what its status claims, and its reports."""

import json
import unittest
from xml.etree import ElementTree

from cli_support import BFBENCH, BUILT_IN, FASTEST, ROOT, CliTest

ONE_BACKEND = f"--backend={FASTEST}"
# Prints "A" after 2^48 trips of an inner loop, which only an optimiser gets through.
ENDLESS_FOR_THE_REFERENCE = "-[>-[>+<-]<-]" + "+" * 65 + "."


class ExpectationTest(CliTest):
    def test_every_layout_of_a_suite_is_read(self):
        for index, (given, expected) in enumerate([
                ("t.bf.in", "t.bf.out"), ("t.in", "t.expected"), ("t.IN", "t.val"),
                ("T.IN", "T.OUT"), ("t.in", "t.bf.Expected")]):
            with self.subTest(expected):
                program = self.write(f"{index}/t.bf", ",+.")
                self.write(f"{index}/{given}", "a")
                self.write(f"{index}/{expected}", "c")
                self.bfbench("check", ONE_BACKEND, program, status=1, says='"c", got "b"')

    def test_two_expectations_must_not_differ(self):
        self.write("t.b", "+.")
        self.write("t.out", "\1")
        self.write("t.b.val", "\1")
        self.bfbench("check", ONE_BACKEND, "t.b")
        self.write("t.b.val", "\2")
        self.bfbench("check", ONE_BACKEND, "t.b", status=2, says="t.b.val and t.out both belong")

    def test_names_that_differ_in_case_keep_their_own_files(self):
        for name, count in (("a", 1), ("A", 2)):
            self.write(f"{name}.b", "+" * count + ".")
            self.write(f"{name}.out", chr(count))
        self.assertIn(b" 2 passed\n", self.bfbench("check", ONE_BACKEND, "."))

    def test_unused_files_are_named_and_programs_without_one_counted_apart(self):
        for name in ("suite/t.b", "suite/u.b", "suite/u.out", "suite/t.golden", "suite/v.out"):
            self.write(name, "")
        report = self.bfbench("check", ONE_BACKEND, "suite", says="suite/t.golden was not used")
        self.assertIn("suite/v.out was not used", self.errors)
        self.assertNotIn("u.out", self.errors)
        self.assertIn(b" 1 passed, 1 agreed with no expected output\n", report)
        self.bfbench("check", ONE_BACKEND, "suite/t.b", says="t.golden was not used")
        self.assertNotIn("v.out", self.errors)

    def test_files_that_are_saved_during_a_run_change_no_verdict(self):
        text = "x" * 100_000
        for name, contents in (("p.b", ",[.,]" + text), ("p.in", text), ("p.out", text)):
            self.write(name, contents)
        self.write("engine.sh", f'truncate -s 0 p.b p.in p.out; exec {BFBENCH} run "$1"')
        report = self.bfbench("check", "p.b", ONE_BACKEND, "--engine=mine=sh engine.sh {file}")
        self.assertEqual(report.count(b" 1 passed\n"), 2)

    def long_program(self):
        self.write("long.toml", "cell_bits = 32")
        return [self.write("long.b", ENDLESS_FOR_THE_REFERENCE), "--timeout=1"]

    def test_nothing_judges_itself(self):
        report = self.bfbench("check", ONE_BACKEND, *self.long_program(), status=2,
                              says="nothing could be compared")
        self.assertIn(b"0 passed, 1 unchecked", report)
        self.bfbench(ONE_BACKEND, *self.long_program(), "--repetitions=1", "--csv=out.csv")
        self.assertEqual([(row["status"], row["expectation"]) for row in self.rows()],
                         [("ok", "none")])

    def test_two_that_disagree_with_no_arbiter_are_both_named(self):
        self.write("engine.sh", f'{BFBENCH} run --cell-bits=32 "$1"\n'
                                'grep -qF -e "-[>-[>+<-]<-]" "$1" && printf x\ntrue')
        arguments = [ONE_BACKEND, "--engine=mine=sh engine.sh {file}", *self.long_program()]
        self.bfbench("check", *arguments, status=1, says=f"{FASTEST} and mine disagree")
        self.bfbench(*arguments, "--no-gate", "--repetitions=1", "--csv=out.csv", status=1)
        self.assertEqual({row["backend"] for row in self.rows() if row["status"] == "disputed"},
                         {FASTEST, "mine"})

    def test_endless_output_is_cut_short(self):
        self.bfbench("check", ONE_BACKEND, self.write("p.b", "+[.]"), status=1, says="33554432")

    def test_flags_do_not_hold_backends_to_another_dialects_output(self):
        for flag, reason in (("--cell-bits=8", b"recorded with 16-bit"),
                             ("--cell-bits=32", b"recorded with 8-bit"),
                             ("--eof=zero", b"recorded with eof=unchanged")):
            with self.subTest(flag):
                self.assertIn(reason, self.bfbench("check", ONE_BACKEND, flag))

    def test_flags_describe_a_program_that_has_no_settings(self):
        self.write("p.b", "+" * 256 + "[>+<[-]]>.")
        self.write("p.out", "\1")
        self.assertIn(b" 1 passed\n", self.bfbench("check", ONE_BACKEND, "--cell-bits=16", "p.b"))

    def test_the_corpus_passes_when_loops_are_compiled_after_a_few_trips(self):
        self.bfbench("check", ONE_BACKEND, "--warm-up=0.001")


class BundledTest(CliTest):
    def test_a_bundled_program_needs_no_path(self):
        self.assertIn(b" 2 passed\n", self.bfbench("check", ONE_BACKEND, "sieve", "empty-program"))
        self.assertEqual(self.bfbench("run", "queens", stdin=b"6\n0\n"), b"6: 4\n")
        self.bfbench("seive", status=2, says="did you mean sieve?")

    def test_the_small_benchmarks_need_no_eof_rule(self):
        count = len(list((ROOT / "programs/bench").glob("*.b")))
        for rule in ("unchanged", "minus-one"):
            report = self.bfbench("check", ROOT / "programs/bench", ONE_BACKEND, "--size=small",
                                  f"--eof={rule}", "--eof-reads=0")
            self.assertIn(b" %d passed\n" % count, report)

    def test_ten_benchmarks_run_on_a_text_engine_of_8_bits(self):
        self.textbook()
        engines = self.write("e.toml", '[mine]\nrun = "./bf {file}"\nio = "text"')
        report = self.bfbench("check", ROOT / "programs/bench", "--backend=none", "--size=small",
                              f"--engines={engines}", "--format=json")
        self.assertGreaterEqual(json.loads(report)["entrants"][0]["passed"], 10)

    def test_requests_that_leave_nothing_to_do(self):
        self.bfbench("check", "--backend=none", status=2, says="add an --engine")
        self.bfbench("check", "--size=large", status=2, says="--size is for the bundled benchmarks")


class FormatTest(CliTest):
    NAME = "<a&\"b|\x1b"

    def report(self, kind):
        self.write("good.b", "+.")
        self.write("good.out", "\1")
        self.write(f"{self.NAME}.b", ",.")
        self.write(f"{self.NAME}.out", "<")
        return self.bfbench("check", ".", f"--backend={BUILT_IN[0]}", f"--format={kind}", status=1)

    def test_json(self):
        (entrant,) = json.loads(self.report("json"))["entrants"]
        self.assertEqual([entrant[key] for key in ("name", "passed", "failed")],
                         [BUILT_IN[0], 1, 1])
        self.assertEqual([(row["program"], row["status"]) for row in entrant["results"]],
                         [(self.NAME, "wrong"), ("good", "ok")])

    def test_junit(self):
        (suite,) = ElementTree.fromstring(self.report("junit"))
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("2", "1"))
        failed, passed = suite
        self.assertTrue(failed.get("name").startswith('<a&"b|'))
        self.assertIn('expected "<"', failed.find("failure").get("message"))
        self.assertEqual((passed.get("name"), len(passed)), ("good", 0))

    def test_markdown(self):
        report = self.report("markdown").decode()
        self.assertRegex(report, rf"\| {BUILT_IN[0]} +\| +1 \| +1 \|")
        self.assertIn('| \\<a\\&"b\\|', report)


class SuggestionTest(CliTest):
    def test_the_nearest_name_is_offered(self):
        self.write("p.b", "+")
        self.write("p.toml", "cellbits = 16")
        for arguments, words in [(["check", "--bakend=jit"], "did you mean --backend?"),
                                 (["check", "--format=juint"], "did you mean junit?"),
                                 (["check", "--backend=foldde"], "did you mean folded?"),
                                 (["check", "--csv=a"], "it belongs to 'bfbench'"),
                                 (["check", "p.b"], "did you mean cell_bits?"),
                                 (["chekc"], "did you mean check?")]:
            with self.subTest(arguments):
                self.bfbench(*arguments, status=2, says=words)
        self.bfbench("check", "--zebra", status=2, says="unknown flag --zebra\n")


if __name__ == "__main__":
    unittest.main()
