"""Very large programs, and memory. Sanitizers change both, so they leave this file out."""

import resource
import unittest

from cli_support import BUILT_IN, FASTEST, CliTest

MEGABYTE = 1_000_000


def generated(size):
    """Code like a compiler's, with long runs and loops. It writes a 1."""
    unit = ">" * 40 + "+++[-<+>]" + "<" * 40 + "+" * 5 + "[-]" + "   "
    return unit * (size // len(unit)) + "+."


def cap_memory(megabytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2)


class SizeTest(CliTest):
    def test_a_long_source_leaves_the_tape_its_room_under_a_memory_limit(self):
        self.write("long.b", "+." + " " * 100_000)
        self.assertEqual(self.bfbench("run", "long.b", preexec_fn=cap_memory(155)), b"\1")

    def test_nesting_runs_up_to_the_limit(self):
        self.write("deep.b", "," + "[" * 1_000_000 + ".-" + "]" * 1_000_000)
        self.write("deeper.b", "[" * 1_000_001 + "]" * 1_000_001)
        self.on_every_backend(
            lambda b: self.assertEqual(self.bfbench("run", b, "deep.b", stdin=b"\1"), b"\1"),
            BUILT_IN)
        self.on_every_backend(
            lambda b: self.bfbench("run", b, "deeper.b", status=2, says="depth limit of 1000000"))

    def test_a_source_of_100_megabytes_runs(self):
        self.write("large.b", generated(100 * MEGABYTE))
        self.on_every_backend(
            lambda b: self.assertEqual(self.bfbench("run", b, "large.b"), b"\1"), BUILT_IN)

    def test_an_endless_source_is_refused(self):
        self.bfbench("run", "/dev/zero", status=2, says="size limit of 256 MiB")

    def test_memory_grows_no_faster_than_the_source(self):
        for size in (2, 20):
            self.write(f"{size}.b", generated(size * MEGABYTE))
            self.write(f"{size}.out", b"\1")
        self.bfbench(".", "--no-gate", "--repetitions=1", "--timeout=300", "--csv=out.csv")
        peak = {(row["backend"], row["program"]): int(row["peak_memory_bytes"])
                for row in self.rows()}
        for backend in BUILT_IN:
            with self.subTest(backend):
                # Memory comes in pages of up to 2 MB, which the smaller figure may just lack.
                self.assertLess(peak[backend, "20"], 11 * (peak[backend, "2"] + 2 * MEGABYTE))

    def test_a_memory_cap_is_a_clear_error(self):
        self.write("large.b", ",." * (10 * MEGABYTE))

        def check(backend):
            self.bfbench("run", backend, "large.b", preexec_fn=cap_memory(100),
                         status=2, says="out of memory")
        self.on_every_backend(check)
        self.on_every_backend(
            lambda b: self.bfbench("run", b, "-e", "+.", preexec_fn=cap_memory(100),
                                   status=2, says="--tape-cells"), BUILT_IN)

    def test_a_memory_cap_is_not_blamed_on_a_backend(self):
        self.write("p.b", "+.")
        self.bfbench("check", f"--backend={FASTEST}", "p.b", preexec_fn=cap_memory(100),
                     status=2, says="memory")


if __name__ == "__main__":
    unittest.main()
