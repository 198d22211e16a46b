"""Tests `bfbench plot` from the results file to the picture."""

import csv
import os
import subprocess
import tempfile
import unittest
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
BFBENCH = os.environ.get("BFBENCH", ROOT / "build/bfbench")
ODD_NAMES = ["=1+1", "<b>", "$x$", 'a,"b"', "$\\frac{$", "</svg><script>"]


def timed(program, backend, ns, **columns):
    return [{"format_version": 1, "program": program, "backend": backend, "opt_level": 0,
             "cell_bits": 8, "eof": "zero", "repetition": n, "status": "ok", "prepare_ns": 100,
             "run_ns": ns + n - 100, "total_ns": ns + n, "pass_off": "", "machine": "Example CPU",
             "measured": "whole-process", **columns} for n in range(7)]


def failed(program, backend, status):
    return timed(program, backend, 0, status=status, prepare_ns="", run_ns="", total_ns="")[:1]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.links, self.ids = [], [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name.endswith(("href", "src"))]
        self.ids += [value for name, value in attrs if name == "id"]

    def handle_data(self, data):
        self.texts.append(data)


class PlotTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def plot(self, out, runs, *flags):
        names = [f"{index}.csv" for index in range(len(runs))]
        for name, rows in zip(names, runs):
            with open(self.folder / name, "w", newline="", encoding="utf-8") as file:
                writer = csv.DictWriter(file, rows[0])
                writer.writeheader()
                writer.writerows(rows)
        return subprocess.run([Path(BFBENCH).resolve(), "plot", *names, f"--out={out}", *flags],
                              cwd=self.folder, capture_output=True, text=True, check=False)

    def drawn(self, out, runs, *flags):
        done = self.plot(out, runs, *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return (self.folder / out).read_bytes()

    def texts(self, runs, *flags):
        svg = ElementTree.fromstring(self.drawn("p.svg", runs, *flags))
        return [text.text for text in svg.iterfind(".//{*}text")]

    def assert_shows(self, texts, *expected):
        self.assertEqual(set(expected) - set(texts), set())

    def test_ladder_shows_speedups_and_marks_failures(self):
        rows = (timed("a", "naive", 800_000) + timed("a", "folded", 200_000)
                + failed("b", "naive", "timeout") + timed("b", "folded", 100_000))
        self.assert_shows(self.texts([rows], "--baseline=naive"),
                          "Speed-up over naive", "4.00×", "✕ timeout", "took 100 µs")
        self.assert_shows(self.texts([rows], "--baseline=folded"), "0.25×")

    def test_the_headline_has_places_times_a_title_and_the_small_print(self):
        rows = timed("a", "naive", 800_000) + timed("a", "folded", 200_000)
        texts = self.texts([rows], "--charts=ranking", "--title=Mine")
        self.assert_shows(texts, "Mine", "1. folded", "2. naive", "4.00× (200 µs)")
        self.assertIn("machine: Example CPU", " ".join(filter(None, texts)))

    def test_many_programs_share_a_panel(self):
        rows = [row for n in range(30) for backend, level in (("jit", 3), ("mine", ""))
                for row in timed(f"p{n}", backend, 1000 + n, opt_level=level)]
        self.assert_shows(self.texts([rows], "--charts=all"),
                          "Each of 30 programs is a dot", "All 30 programs")

    def test_replaces_only_its_own_pictures(self):
        runs = [timed("a", "jit", 1000)]
        for out in ("p.svg", "p.png", "p.html"):
            (self.folder / out).write_text("precious")
            self.assertIn("--overwrite", self.plot(out, runs).stderr)
            self.assertEqual((self.folder / out).read_text(), "precious")
            self.drawn(out, runs, "--overwrite", "--charts=ranking")
            self.drawn(out, runs, "--charts=ranking")

    def test_levels_make_a_grid(self):
        rows = timed("a", "naive", 900_000) + timed("a", "naive", 300_000, opt_level=2)
        self.assert_shows(self.texts([rows]), "Dispatch against optimisation", "level 2", "3.00×")

    def test_ablation_shows_what_a_pass_is_worth(self):
        rows = timed("a", "goto", 200_000) + timed("a", "goto", 500_000, pass_off="scan")
        self.assert_shows(self.texts([rows]), "What each pass is worth", "scan", "2.50×")

    def test_race_shows_the_lead_and_the_capped_score(self):
        rows = timed("a", "jit", 100_000) + timed("a", "other", 2_000_000, opt_level="")
        self.assert_shows(self.texts([rows], "--charts=race"), "a (other)", "20.0×", "8.00×")

    def test_two_files_are_set_against_each_other(self):
        old = timed("a", "jit", 100_000) + timed("b", "jit", 100_000)
        new = timed("a", "jit", 150_000) + failed("b", "jit", "crash")
        self.assert_shows(self.texts([old, new]), "1.50× slower", "✕ ok → crash")

    def test_names_stay_text_in_an_image(self):
        rows = [row for name in [*ODD_NAMES, "bell\a"] for row in timed(name, name, 1000)]
        self.assert_shows(self.texts([rows]), *ODD_NAMES, "bell\\x07")

    def test_page_is_whole_and_self_contained_and_names_stay_text(self):
        rows = [row for name in ODD_NAMES for row in timed(name, "jit", 1000)]
        page = Page(self.drawn("p.html", [rows]).decode())
        self.assert_shows(page.texts, *ODD_NAMES, "machine: Example CPU", "Prepare against run",
                          "Spread of the samples")
        self.assertEqual(page.tags.count("svg"), 4)
        self.assertIn("table", page.tags)
        self.assertFalse({"b", "script"} & set(page.tags))
        self.assertEqual([link for link in page.links if not link.startswith("#")], [])
        self.assertLessEqual({link[1:] for link in page.links}, {"", *page.ids})

    def test_draws_a_png_even_of_failures_alone(self):
        png = self.drawn("p.PNG", [failed("a", "jit", "wrong")], "--charts=all")
        self.assertTrue(png.startswith(b"\x89PNG"))

    def test_a_bad_request_names_its_cause_and_leaves_the_old_picture(self):
        for out, flags, cause in [("p.pdf", [], ".svg, .png or .html"),
                                  ("p.svg", ["--charts=pie"], "no 'pie'"),
                                  ("p.svg", ["--charts=ablation"], "made with --ablate"),
                                  ("p.svg", ["--baseline=jti"], "not 'jti'")]:
            with self.subTest(cause):
                (self.folder / out).write_text("old")
                done = self.plot(out, [timed("a", "jit", 1000)], "--overwrite", *flags)
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)
                self.assertEqual((self.folder / out).read_text(), "old")


if __name__ == "__main__":
    unittest.main()
