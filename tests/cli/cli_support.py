"""Runs the bfbench that $BFBENCH names, in a folder of each test's own."""

import csv
import os
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BFBENCH = os.environ.get("BFBENCH", str(ROOT / "build/bfbench"))
TEXTBOOK = ROOT / "examples/interpreters"
PATIENCE = 300  # Seconds after which a test is taken to hang.


def listed(topic):
    """The names and descriptions in one part of `bfbench list`."""
    text = subprocess.run([BFBENCH, "list", topic], capture_output=True, text=True, check=True)
    return dict(re.findall(r"^  (\S+) +(.*)", text.stdout, re.MULTILINE))


BACKENDS = [name for name, text in listed("backends").items() if "unavailable" not in text]
BUILT_IN = [name for name in BACKENDS if "not part of all" not in listed("backends")[name]]
PLAINEST, FASTEST = BUILT_IN[0], BUILT_IN[-1]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def processes_in(folder):
    """The living processes whose working folder this is."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            if (entry / "cwd").readlink() == folder:
                found.append(int(entry.name))
        except OSError:
            pass
    return found


class CliTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.scratch = self.folder / ".tmp"
        self.scratch.mkdir()

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return name

    def start(self, *arguments, **options):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen([BFBENCH, *arguments], cwd=self.folder,
                                   env=os.environ | {"TMPDIR": str(self.scratch)},
                                   **(streams | options))
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def bfbench(self, *arguments, stdin=b"", status=0, says="", **options):
        """Check the exit status and standard error, and return standard output."""
        process = self.start(*arguments, **options)
        output, errors = process.communicate(stdin, timeout=PATIENCE)
        self.errors = errors.decode(errors="replace")
        self.assertEqual(process.returncode, status, self.errors)
        self.assertIn(says, self.errors)
        return output

    def textbook(self, *changes):
        """The example in C, with pieces of its source replaced."""
        source = (TEXTBOOK / "jump_table.c").read_text()
        for old, new in changes:
            self.assertIn(old, source)
            source = source.replace(old, new)
        subprocess.run(["cc", "-O1", "-o", "bf", self.write("bf.c", source)], cwd=self.folder,
                       check=True)
        return "--engine=mine=./bf {file}"

    def on_every_backend(self, check, backends=BACKENDS):
        for backend in backends:
            with self.subTest(backend):
                check(f"--backend={backend}")

    def rows(self, name="out.csv"):
        with open(self.folder / name, newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file, strict=True))

    def assert_nothing_is_left(self):
        self.assertEqual(processes_in(self.folder), [])
        self.assertEqual(list(self.scratch.iterdir()), [])
