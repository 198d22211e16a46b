"""Mistakes in programs, files and flags."""

import os
import unittest

from cli_support import PLAINEST, CliTest


class BadProgramTest(CliTest):
    def test_an_unmatched_bracket_is_shown_before_anything_runs(self):
        self.write("open.b", "+.\n ab[+")
        self.write("close.b", "+.]")

        def check(backend):
            self.assertEqual(self.bfbench("run", backend, "open.b", status=2), b"")
            self.assertRegex(self.errors, r"open.b:2:4: unmatched '\['.*\n   ab\[\+\n     \^")
            self.bfbench("run", backend, "close.b", status=2, says="close.b:1:3: unmatched ']'")
        self.on_every_backend(check)

    def test_an_empty_file_is_a_program(self):
        self.write("empty.b", "")
        self.on_every_backend(lambda b: self.assertEqual(self.bfbench("run", b, "empty.b"), b""))

    def test_a_binary_file_is_comments_and_puts_no_control_codes_on_the_terminal(self):
        self.write("runs.b", b"\x7fELF\0\xff+\0.")
        self.write("fails.b", b"\x7fELF\0\x1b]\x07")

        def check(backend):
            self.assertEqual(self.bfbench("run", backend, "runs.b"), b"\1")
            self.bfbench("run", backend, "fails.b", status=2, says="?ELF??]?")
        self.on_every_backend(check)

    def test_every_command_names_what_is_wrong_with_a_file(self):
        self.write("open.b", "[")
        with open(self.folder / "huge.b", "wb") as huge:
            huge.truncate(1 << 40)  # Sparse, and too large to have been read before the refusal.
        for command in (["run"], ["dump"], ["check"], []):
            with self.subTest(command):
                self.bfbench(*command, "absent.b", status=2, says="absent.b: No such file")
                self.bfbench(*command, "open.b", status=2, says="open.b:1:1: unmatched")
                self.bfbench(*command, "huge.b", status=2, says="size limit of 256 MiB")
        self.assertFalse((self.folder / "results").exists())

    def test_a_folder_is_no_program(self):
        os.mkdir(self.folder / "empty")
        self.on_every_backend(
            lambda b: self.bfbench("run", b, "empty", status=2, says="empty: Is a directory"))
        self.bfbench("check", "empty", status=2, says="holds no .b or .bf file")
        self.bfbench("check", self.write("p.out", "a, b."), status=2, says="is not a program")

    def test_bad_settings_are_placed_and_explained(self):
        self.write("p.b", "+")
        for settings, message in [
            ("cell_bits = ", "p.toml:1:"),
            ("[[", "p.toml:1:"),
            ("\ncell-bits = 16", "p.toml:2:1: cell-bits: unknown setting; expected cell_bits"),
            ("cell_bits = 12", "expected 8, 16, 32 or 64, not '12'"),
            ("cell_bits = [8]", "expected 8, 16, 32 or 64"),
            ('eof = "zeor"', "expected zero, unchanged or minus-one, not 'zeor'"),
            ('outcome = "fine"', "expected ok, syntax-error or tape-limit"),
            ("cell_bits = 16".encode("utf-16"), "UTF-16"),
        ]:
            self.write("p.toml", settings)
            for command in ("run", "check"):
                with self.subTest(settings=settings, command=command):
                    self.bfbench(command, "p.b", status=2, says=message)


class BadFlagTest(CliTest):
    def test_usage_errors_name_the_cause(self):
        self.write("p.b", "+")
        for arguments, message in [
            (["--backend=jti"], f"--backend: expected {PLAINEST}, "),
            (["--bakend=naive"], "unknown flag --bakend"),
            (["--cell-bits=7"], "--cell-bits: expected 8"),
            (["--opt=4"], "--opt: expected a whole number from 0 to 3"),
            (["--timeout=-1"], "--timeout: expected a number"),
            (["--timeout=nan"], "--timeout: expected a number"),
            (["--tape-cells=lots"], "--tape-cells: expected a whole number"),
            (["--disable=fold,flod"], "not 'flod'"),
            (["--opt=1", "--passes=fold"], "give one of them"),
            (["--eof="], "--eof: the value is empty"),
        ]:
            for command in (["run"], ["check"], []):
                with self.subTest(arguments=arguments, command=command):
                    self.bfbench(*command, *arguments, "p.b", status=2, says=message)

    def test_operands_are_counted(self):
        self.bfbench("run", status=2, says="either a FILE or -e CODE")
        self.bfbench("run", "-e", "+", "p.b", status=2, says="either a FILE or -e CODE")
        self.bfbench("run", "a.b", "b.b", status=2, says="unexpected argument 'b.b'")
        self.bfbench("dump", status=2, says="either a FILE or -e CODE")
        self.bfbench("report", status=2, says="missing CSV")

    def test_a_misspelt_command_is_not_just_a_missing_file(self):
        self.bfbench("rnu", "-e", "+", status=2,
                     says="no command, program or folder is named 'rnu'")
        self.write("mine/p.b", "+")
        self.bfbench("mine", "--no-gate", "--repetitions=1")


class MismatchTest(CliTest):
    def test_says_when_only_line_endings_or_a_final_newline_differ(self):
        self.write("p.b", ",[.,]")
        self.write("p.in", "a\nb")
        for expected, message in [("a\r\nb", "only the line endings differ"),
                                  ("a\nb\n", "only a final newline differs")]:
            self.write("p.out", expected)
            self.on_every_backend(lambda b: self.bfbench("check", b, "p.b", status=1, says=message))


if __name__ == "__main__":
    unittest.main()
