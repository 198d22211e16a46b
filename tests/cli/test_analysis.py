"""The output and exit status of `report`, `compare` and `profile`."""

import json
import signal

from cli_support import PATIENCE, CliTest

HEADER = ("format_version,program,backend,opt_level,cell_bits,eof,repetition,status,prepare_ns,"
          "run_ns,total_ns\n")


class AnalysisTest(CliTest):
    def results(self, name, ns, program="a"):
        return self.write(name, HEADER + "".join(
            f"1,{program},jit,3,8,zero,{n},ok,,,{ns + n}\n" for n in range(7)))

    def test_report_keeps_files_apart(self):
        report = self.bfbench("report", "--format=json", self.results("a.csv", 1000),
                              self.results("b.csv", 5000))
        times = [run["programs"][0]["results"][0]["total_ns"] for run in json.loads(report)["runs"]]
        self.assertEqual(times, [{"value": 1003, "low": 1000, "high": 1006},
                                 {"value": 5003, "low": 5000, "high": 5006}])

    def test_report_says_when_an_edit_has_split_a_run(self):
        rows = [f"1,a,jit,3,8,zero,0,ok,,,9,run-1,{machine}\n" for machine in ("A B", "A  B")]
        self.write("r.csv", HEADER.replace("\n", ",run_id,machine\n") + "".join(rows))
        self.bfbench("report", "r.csv", says="the rows of run-1 differ in machine")

    def test_report_takes_part_of_a_file(self):
        self.write("r.csv", HEADER + "".join(f"1,{program},{backend},3,8,zero,0,ok,,,9\n"
                                             for program in "ab" for backend in ("goto", "jit")))
        (run,) = json.loads(self.bfbench("report", "r.csv", "--format=json", "--only=jit",
                                         "--programs=b"))["runs"]
        self.assertEqual([(program["program"], result["contender"]) for program in run["programs"]
                          for result in program["results"]], [("b", "jit")])
        self.bfbench("report", "r.csv", "--only=jti", status=2, says="--only: expected goto or jit")

    def test_profile_replaces_only_its_own_page(self):
        arguments = ["profile", "-e", "+", "--out", self.write("p.html", "precious")]
        self.bfbench(*arguments, status=2, says="--overwrite")
        self.assertEqual((self.folder / "p.html").read_text(), "precious")
        self.bfbench(*arguments, "--overwrite")
        self.bfbench(*arguments)

    def test_compare_exits_by_what_it_finds(self):
        old, slow = self.results("old.csv", 100_000), self.results("slow.csv", 115_000)
        self.assertIn(b"1 unsure", self.bfbench("compare", old, old))
        self.assertIn(b"1 faster", self.bfbench("compare", slow, old))
        self.assertIn(b"REGRESSION", self.bfbench("compare", old, slow, status=1))
        self.assertIn(b"1 slower", self.bfbench("compare", old, slow, "--threshold=20%"))
        self.bfbench("compare", old, self.results("other.csv", 100_000, program="b"), status=2,
                     says="nothing to compare")
        self.bfbench("compare", old, "missing.csv", status=2, says="missing.csv")

    def test_profile_prefers_the_input_file_to_standard_input(self):
        program = self.write("cat.b", ",[.,]")
        self.assertIn(b"output: 2 bytes", self.bfbench("profile", program, stdin=b"hi"))
        self.write("cat.in", "hello")
        self.assertIn(b"output: 5 bytes", self.bfbench("profile", program, stdin=b"hi"))

    def test_profile_times_the_whole_run_when_the_count_is_cut_short(self):
        # Nested counting loops: 255^5 trips to count, and a closed form to run.
        code = ",>-[>-[>-[>-[>-[>+>+[-]<<-]<-]<-]<-]<-]<-[+]"
        report = self.bfbench("profile", "--count-for=0.05", "-e", code, stdin=b"x")
        self.assertIn(b"The count was stopped", report)
        self.assertIn(b"Where the engine spends", report)
        self.assertNotIn(b"did not halt", report)

    def test_profile_gives_both_runs_the_same_standard_input(self):
        # Halts only if it reads a byte.
        self.bfbench("profile", "--timeout=20", "-e", ">+<,[>-<[-]]>[]", stdin=b"x")

    def test_profile_reports_after_ctrl_c(self):
        process = self.start("profile", self.write("cat.b", ",[.,]"),
                             preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        process.stdin.write(b"x" * 1_000_000)  # More than a pipe holds, so it is running by now.
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE), 3)
        self.assertIn(b"a loop: does I/O", process.stdout.read())
        self.assertIn(b"interrupted", process.stderr.read())
