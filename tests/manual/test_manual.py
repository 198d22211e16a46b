"""The manual is true: its commands print what it shows, its links resolve, and no flag is left out.

To try one page: python3 -m unittest test_manual -k tutorial
"""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from outputs import matches_exactly, matches_measured
from pages import PAGES, ROOT, Page

BFBENCH = Path(os.environ.get("BFBENCH", ROOT / "build/bfbench")).absolute()
PATIENCE = 600  # Seconds after which a command is taken to hang.
FLAG = re.compile(r"(?<![\w-])(?:--[a-z][a-z-]*|-e\b)")


def help_of(*command):
    return subprocess.check_output([BFBENCH, *command, "--help"], text=True)


def simple_commands(script):
    """The words of each command in a shell script, up to any redirection."""
    for line in script.replace("\\\n", "").splitlines():
        lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        words = []
        for word in (*lexer, ";"):
            if word not in (";", "&&", "||", "|", "<", ">", ">>"):
                words.append(word)
            elif words:
                yield words
                words = []


class ExamplesTest(unittest.TestCase):
    """Has a test for each page, which follows its blocks in order in a folder of its own."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for part in ("examples", "programs/bench", "results"):
            shutil.copytree(ROOT / part, self.folder / part)
        self.environment = {
            "PATH": f"{BFBENCH.parent}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(self.folder),
            "EMAIL": "reader@example.invalid",
            "GIT_AUTHOR_NAME": "reader",
            "GIT_COMMITTER_NAME": "reader",
        }
        self.status = 0

    def start(self, *words):
        return subprocess.run(words, cwd=self.folder, env=self.environment, timeout=PATIENCE,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, encoding="utf-8", check=False)

    def follow(self, page):
        for block in page.blocks:
            if block.mark.startswith("save as "):
                (self.folder / block.mark.removeprefix("save as ")).write_text(block.text, "utf-8")
            elif block.language == "console":
                self.assertIn(block.mark, ("", "measured"), block.place)
                self.run_transcript(block)
            elif block.language in ("", "sh", "bash", "shell"):
                self.assertRegex(block.mark, "^not run: .", f"{block.place} is not tested")
                self.parse_script(block)

    def run_transcript(self, block):
        matches = matches_measured if block.mark == "measured" else matches_exactly
        transcript = block.transcript()
        following = [command for command, _ in transcript[1:]] + [""]
        for (command, shown), next_command in zip(transcript, following):
            if command == "echo $?":
                self.assertEqual([str(self.status)], shown, block.place)
                continue
            if command.startswith("cd "):
                self.folder /= command.removeprefix("cd ")
                continue
            result = self.start("bash", "-o", "pipefail", "-c", command)
            self.status = result.returncode
            story = f"{block.place}: {command}\nended with {self.status} and printed:\n"
            self.assertTrue(self.status == 0 or next_command == "echo $?", story + result.stdout)
            self.assertTrue(matches(shown, result.stdout.splitlines()), story + result.stdout)

    def parse_script(self, block):
        syntax = self.start("bash", "-n", "-c", block.text)
        self.assertEqual((syntax.returncode, syntax.stdout), (0, ""), block.place)
        for program, *arguments in simple_commands(block.text):
            if program.startswith("scripts/"):
                self.assertTrue(os.access(ROOT / program, os.X_OK), f"{block.place}: {program}")
            if Path(program).name == "bfbench" and not {"--help", "--version"} & set(arguments):
                # The first fault is the one reported, so all that comes before this flag is sound.
                result = self.start(BFBENCH, *arguments, "--stop-here")
                self.assertIn("unknown flag --stop-here", result.stdout, block.place)


for each in PAGES:
    setattr(ExamplesTest, f"test_{each.path.stem}", lambda self, page=each: self.follow(page))


class ReferenceTest(unittest.TestCase):
    def test_links_resolve(self):
        for page in PAGES:
            for link in page.links():
                with self.subTest(page=page.name, link=link):
                    file, _, anchor = link.partition("#")
                    target = (page.path.parent / file).resolve() if file else page.path
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, Page(target).anchors())

    def test_the_readme_links_to_every_page(self):
        readme, *others = PAGES
        self.assertLessEqual({page.name for page in others}, set(readme.links()))

    def test_each_command_has_its_flags_listed_and_no_others(self):
        page = Page(ROOT / "docs/commands.md")
        shared = set(FLAG.findall(page.section("Shared flags"))) | {"--help", "--version"}
        commands = re.findall(r"^  (\w+)  ", help_of().split("\nCommands")[1], re.MULTILINE)
        self.assertIn("check", commands)
        known = set()
        for heading, words in (("Timing", []), *((command, [command]) for command in commands)):
            with self.subTest(heading):
                options = help_of(*words).split("\nOptions:")[1].split("\n\n")[0]
                flags = set(FLAG.findall(options))
                known |= flags
                self.assertEqual(flags - shared - set(FLAG.findall(page.section(heading))), set())
        self.assertEqual(set(FLAG.findall(page.prose)) - known, set())


class MatchingTest(unittest.TestCase):
    def test_exact_output_differs_only_in_gaps(self):
        self.assertTrue(matches_exactly(["a 1", "...", "d"], ["a 1", "b", "c", "d"]))
        for printed in (["a 2", "d"], ["d", "a 1"], ["a 1", "d", "e"], []):
            self.assertFalse(matches_exactly(["a 1", "...", "d"], printed), printed)

    def test_measured_output_keeps_its_words_and_units(self):
        shown = ["1  crc32  9.16 ms  51.9x", "2  mine  484 ms  1.00x"]
        self.assertTrue(matches_measured(shown, [" =1 mine 1.2 s 1.00x", " =1 crc32 9 µs 0.9x"]))
        for last in ("2 mine timeout", "2 other 484 ms 1.00x", "2 mine 484 1.00x", shown[0]):
            self.assertFalse(matches_measured(shown, [shown[0], last]), last)
            self.assertFalse(matches_measured([*shown, "..."], [shown[0], last]), last)
        self.assertFalse(matches_measured(shown, [*shown, "warning"]))
