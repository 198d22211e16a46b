"""The keys that let an engine with another interface enter, and the hints that name them."""

import os
import re
import unittest

from cli_support import CliTest

RUN = './bf "$1"'


class AdapterTest(CliTest):
    def setUp(self):
        super().setUp()
        self.textbook()
        for extension, contents in (("b", ",+.,+."), ("in", "a!"), ("out", 'b"')):
            self.write(f"p.{extension}", contents)

    def check(self, script, lines=(), **expectations):
        settings = {"run": f'"sh {self.folder}/{self.write("engine.sh", script)} {{file}}"'}
        settings |= dict(line.split(" = ", 1) for line in lines)
        self.write("sub/e.toml", "[e]\n" + "".join(f"{k} = {v}\n" for k, v in settings.items()))
        return self.bfbench("check", "p.b", "--backend=none", "--engines=sub/e.toml",
                            **expectations)

    def test_the_keys_that_a_failed_probe_prints_mend_it(self):
        self.write("sub/library", "")
        for script, key in [
            (f'case "$1" in *.bf) {RUN};; *) exit 1;; esac', 'extension = ".bf"'),
            ('printf %s "$1" >code; exec ./bf code', 'program = "argument"'),
            ('[ $# = 0 ] || exit 2; cat >all; head -c $(grep -abo ! all | head -1 | cut -d: -f1) '
             'all >code; tail -c +$(($(wc -c <code) + 2)) all | ./bf code', 'program = "stdin"'),
            (f'echo "Running $1:"; {RUN}', "output_after = "),
            (f'{RUN}; printf "\\nDone in $$ ms\\n"', 'output_before = "\\nDone in "'),
            (f"{RUN}; echo", 'output_before = "\\n"'),
            (f"{RUN} && exit 7", "exit_status = 7"),
            (f'{RUN}; exit $(($(wc -c <"$1") % 100))', 'exit_status = "any"'),
            (f'[ -e library ] && .{RUN}', 'cwd = "{here}"'),
            (f'echo "bf 1.0"; {RUN} && exit 1', 'output_after = "\\n" and exit_status = 1'),
        ]:
            with self.subTest(key):
                self.check(script, status=1, says=key)
                lines = re.search("in an engines file: (.*)", self.errors)[1].split(" and ")
                self.assertEqual(self.check(script, lines), b"e  1 passed\n")

    def test_no_key_is_offered_that_does_not_work(self):
        self.check("echo 65", status=1, says='printed "65\\n"\n')

    def test_a_missing_banner_or_another_status_is_a_failure(self):
        self.check(RUN, ['output_after = "Output:"'], status=1, says="the text of output_after")
        self.check(RUN, ["exit_status = 3"], status=1, says="status 0, but exit_status is 3")
        self.check(RUN + "; kill -SEGV $$", ['exit_status = "any"'], status=1, says="SIGSEGV")

    def test_the_environment_is_added_to(self):
        self.check(f'[ -d "$PLACE" ] && [ "$LEVEL" = 2 ] && [ -n "$PATH" ] && {RUN}',
                   ['env = { PLACE = "{work}", LEVEL = 2 }'])

    def test_an_unpinned_engine_gets_every_core(self):
        for pin, cores in (("true", 1), ("false", len(os.sched_getaffinity(0)))):
            self.check(f"nproc >cores; {RUN}", [f"pin = {pin}"])
            self.bfbench("p.b", "--backend=none", "--engines=sub/e.toml", "--no-gate",
                         "--repetitions=1")
            self.assertEqual(int((self.folder / "cores").read_text()), cores)


if __name__ == "__main__":
    unittest.main()
