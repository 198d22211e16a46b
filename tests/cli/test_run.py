"""`bfbench run`, on good programs."""

import os
import subprocess
import unittest

from cli_support import BFBENCH, CliTest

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

    def test_reads_standard_input_and_not_the_input_file(self):
        self.write("p.in", "file")
        self.assertEqual(self.bfbench("run", self.write("p.b", ",[.,]"), stdin=b"pipe"), b"pipe")

    def test_extensions_are_off_until_asked_for(self):
        def check(backend):
            self.assertEqual(self.bfbench("run", backend, "-e", ",+.#,+.!HA", stdin=b"12"), b"23")
            self.assertEqual(self.errors, "")
            self.assertEqual(self.bfbench("run", backend, "--bang-input", "-e", ",+.,+.!HA"), b"IB")
            self.bfbench("run", backend, "--debug-hash", "-e", "+>++#", says="0 1 [2] 0")
        self.on_every_backend(check)

    def test_a_script_passes_flags_on_its_first_line(self):
        script = self.folder / self.write("script", f"#!{BFBENCH} run --bang-input\r\n,.!x")
        script.chmod(0o755)
        self.assertEqual(subprocess.check_output([script]), b"x")

    def test_a_perf_map_changes_no_output(self):
        process = self.start("run", "--perf-map", "-e", ",[.,]")
        self.assertEqual(process.communicate(b"abc"), (b"abc", b""))
        if os.path.exists(path := f"/tmp/perf-{process.pid}.map"):
            os.remove(path)


if __name__ == "__main__":
    unittest.main()
