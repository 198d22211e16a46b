"""`bfbench run`, on good programs."""

import subprocess
import unittest
from pathlib import Path

from cli_support import BACKENDS, BFBENCH, CliTest

# Writes 1 if 256 is not zero, and then what a read at the end of input leaves of a 2.
DIALECT_PROBE = "+" * 256 + "[>+<[-]]>.>++,."


class RunTest(CliTest):
    def test_takes_the_source_from_a_file_a_flag_or_a_pipe(self):
        self.assertEqual(self.bfbench("run", self.write("[a,b].b", ",+."), stdin=b"a"), b"b")
        self.assertEqual(self.bfbench("run", "-e", "--."), b"\xfe")
        self.assertEqual(self.bfbench("run", "-", stdin=b"+" * 100_001 + b"."), b"\xa1")
        self.assertEqual(self.bfbench("run", "/dev/stdin", stdin=b"++."), b"\2")
        self.assertEqual(self.bfbench("run", "--", self.write("-x.b", "+.")), b"\1")

    def test_flags_beat_the_settings_file(self):
        self.write("p.b", DIALECT_PROBE)
        self.assertEqual(self.bfbench("run", "p.b"), b"\0\0")
        self.write("p.toml", '\ufeffcell_bits = 16\r\n\r\neof = "unchanged"\r\n')
        self.assertEqual(self.bfbench("run", "p.b"), b"\1\2")
        self.assertEqual(self.bfbench("run", "--cell-bits", "8", "p.b", "--eof=minus-one"),
                         b"\0\xff")
        self.assertEqual(self.bfbench("run", "--eof=zero", "p.b"), b"\1\0")

    def test_reads_standard_input_and_not_the_input_file(self):
        self.write("p.in", "file")
        self.assertEqual(self.bfbench("run", self.write("p.b", ",[.,]"), stdin=b"pipe"), b"pipe")

    def test_extensions_are_off_until_asked_for(self):
        def check(backend):
            self.assertEqual(self.bfbench("run", backend, "-e", ",+.#,+.!HA", stdin=b"12"), b"23")
            self.assertEqual(self.errors, "")
            self.assertEqual(self.bfbench("run", backend, "--bang-input", "-e", ",+.,+.!HA",
                                          stdin=b"12"), b"IB")
            self.bfbench("run", backend, "--debug-hash", "-e", "+>++#", says="0 1 [2] 0")
        self.on_every_backend(check)

    def test_a_script_passes_flags_on_its_first_line(self):
        script = self.folder / self.write("script", f"#!{BFBENCH} run --bang-input\r\n,.!x")
        script.chmod(0o755)
        self.assertEqual(subprocess.check_output([script], input=b"y"), b"x")

    @unittest.skipUnless("jit" in BACKENDS, "needs native code")
    def test_a_perf_map_names_the_loops_and_changes_no_output(self):
        process = self.start("run", "--backend=jit", "--perf-map", "-e", "\n ,[.,]")
        self.assertEqual(process.communicate(b"abc"), (b"abc", b""))
        perf_map = Path(f"/tmp/perf-{process.pid}.map")
        self.addCleanup(perf_map.unlink)
        self.assertRegex(perf_map.read_text(), r"\A([0-9a-f]+ [0-9a-f]+ bf:\S+\n)+\Z")
        self.assertIn(" bf:loop@2:3\n", perf_map.read_text())


if __name__ == "__main__":
    unittest.main()
