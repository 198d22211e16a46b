"""The programs themselves, on a plain interpreter that shares nothing with the backends."""

import dataclasses
import unittest

from program_generator_support import interpret

from program_generator import sources

BENCHMARKS = {benchmark.name: benchmark for benchmark in sources.benchmarks()}
SMALL_INPUTS = {
    "crc32": b"123456789\na\n\n",
    "collatz": b"2 1 2\n",
    "edit-distance": b"ab\nb\nabc\nca\n\n",
    "factor": b"2\n49\n90\n\n",
    "fannkuch": b"1\n4\n2\n0\n",
    "fibonacci": b"2 2 4\n",
    "heapsort": b"banana\nz\n\n",
    "life": b"4 2 1\n.#..\n..#.\n###.\n....\n;\n",
    "mandelbrot": b"5 2 3 250\n",
    "partitions": b"6 7\n1 1\n3 128\n0\n",
    "pi-digits": b"4\n",
    "queens": b"1\n3\n4\n5\n0\n",
    "self-interpreter": None,
    "sieve": b"1\n",
    "totients": b"12\n",
}


class BenchmarkTest(unittest.TestCase):
    def test_small_inputs_match_the_reference(self):
        for name, benchmark in BENCHMARKS.items():
            data = SMALL_INPUTS[name]
            if data is not None:
                with self.subTest(name):
                    self.assertEqual(interpret(benchmark.source(), data, benchmark.cell_bits),
                                     benchmark.reference(data))

    def test_self_interpreter_runs_other_guests(self):
        source = BENCHMARKS["self-interpreter"].source()
        self.assertEqual(interpret(source, b"[[.].] reverse >,[>,]<[-.<]!bcd"), b"cba")

    def test_references_give_known_answers(self):
        for name, data, expected in (
            ("collatz", b"1 1 7\n", b"39\n"),
            ("edit-distance", b"kitten\nsitting\n\n", b"3\n"),
            ("fannkuch", b"3\n0\n", b"3: 2 6\n"),
            ("fibonacci", b"2 2 5\n", b"%060d\n%060d\n" % (55, 6765)),
            ("crc32", b"123456789\n\n", b"cbf43926\n"),
            ("factor", b"360\n97\n", b"360: 2 2 2 3 3 5\n97: 97\n"),
            ("life", b"3 1 1\n...\n###\n...\n;\n", b".#.\n.#.\n.#.\n\n"),
            ("partitions", b"10 128\n60 100\n0\n", b"42\n67\n"),
            ("pi-digits", b"12\n", b"314159265358\n"),
            ("queens", b"8\n0\n", b"8: 92\n"),
            ("totients", b"6\n", b"1\n1\n2\n2\n4\n2\n"),
        ):
            with self.subTest(name):
                self.assertEqual(BENCHMARKS[name].reference(data), expected)

    def test_header_with_a_command_is_refused(self):
        with self.assertRaises(ValueError):
            dataclasses.replace(BENCHMARKS["sieve"], header="A full stop.").source()


class ConformanceTest(unittest.TestCase):
    def test_names_are_unique_and_kebab_case(self):
        names = [case.name for case in sources.conformance_cases()]
        self.assertEqual(len(names), len(set(names)))
        for name in names:
            self.assertRegex(name, r"^[a-z0-9]+(-[a-z0-9]+)*$")

    def test_halting_cases_give_their_expected_output(self):
        for case in sources.conformance_cases():
            if case.outcome == "ok":
                with self.subTest(case.name):
                    self.assertEqual(interpret(case.source, case.input, case.cell_bits, case.eof),
                                     case.output)
