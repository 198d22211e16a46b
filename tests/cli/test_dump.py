"""What `dump` prints, and that its C is a program in its own right."""

import platform
import subprocess

from cli_support import ROOT, CliTest

EOF_RULES = {"zero": b"k\0", "unchanged": b"kk", "minus-one": b"k\xff"}


class Code(CliTest):
    def test_dump_and_profile_take_code_as_run_does(self):
        self.assertIn(b"[1] += 2*[0]", self.bfbench("dump", "-e", ",>,<[->++<]"))
        self.assertIn(b"input: 2 bytes", self.bfbench("profile", "-e", ",,", stdin=b"abc"))


class Targets(CliTest):
    def assembly(self, *flags, **expected):
        return self.bfbench("dump", "-e", ",[>,]<[<]>[.>]", "--stage=asm", "--opt=2", *flags,
                            **expected).decode()

    def test_either_cpu_is_listed_with_its_own_vectors(self):
        for target, vectors, jump, compare in (("x86-64", "avx512", "call", "vpcmpeqb k1"),
                                               ("aarch64", "neon", "blr", "cmeq")):
            self.assertIn(jump, self.assembly(f"--target={target}"))
            self.assertIn(compare, self.assembly(f"--vectors={vectors}", f"--target={target}"))
            self.assertNotIn(compare, self.assembly("--vectors=none", f"--target={target}"))

    def test_vectors_of_the_other_cpu_are_refused(self):
        self.assembly("--target=aarch64", "--vectors=avx2", status=2, says="aarch64 has no avx2")
        self.assembly("--target=x86-64", "--vectors=neon", status=2, says="x86-64 has no neon")
        foreign = "sse2" if platform.machine() == "aarch64" else "neon"
        self.bfbench("run", "-e", "", f"--vectors={foreign}", status=2, says="this CPU has no")


class StandaloneC(CliTest):
    def build(self, program, *flags):
        self.write("p.c", self.bfbench("dump", program, "--stage=c", *flags))
        subprocess.run(["cc", "-O1", "-Wall", "-Wextra", "-Werror", "p.c"], cwd=self.folder,
                       check=True)

    def run_built(self, stdin=b""):
        return subprocess.run([self.folder / "a.out"], input=stdin, capture_output=True)

    def test_real_programs_build_cleanly_and_print_the_right_bytes(self):
        for name in ("mandelbrot", "pi-digits"):
            program = ROOT / "programs/bench" / f"{name}.b"
            self.build(str(program))
            self.assertEqual(self.run_built(program.with_suffix(".in").read_bytes()).stdout,
                             program.with_suffix(".out").read_bytes())

    def test_it_keeps_the_eof_rule(self):
        for rule, expected in EOF_RULES.items():
            self.build(self.write("p.b", ",.,."), f"--eof={rule}")
            self.assertEqual(self.run_built(b"k").stdout, expected)

    def test_it_stops_at_the_tape_limit(self):
        self.build(self.write("p.b", ",.[" + "<" * 5000 + "+]"))
        result = self.run_built(b"k")
        self.assertEqual((result.returncode, result.stdout, result.stderr),
                         (3, b"k", b"tape limit\n"))

    def test_it_may_be_empty_or_deep(self):
        for text, expected in (("", b""), ("," + "[." * 300 + ",]" * 300, b"k" * 300)):
            self.build(self.write("p.b", text), "--opt=1")
            self.assertEqual(self.run_built(b"k").stdout, expected)
