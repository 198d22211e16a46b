"""`bfbench explain`, and its page as Chromium shows it."""

import html
import json
import os
import re
import subprocess

from cli_support import PATIENCE, CliTest

# Two multiplied by three on the first line, and a loop that has to stay on the second.
PROGRAM = "++[->+++<]>.\n,[.,]\n"

HELPERS = """
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((node) => node.textContent.trim());
const press = (key, id = 'ir') => document.getElementById(id).dispatchEvent(
    new KeyboardEvent('keydown', {key, bubbles: true}));
"""


class ExplainTest(CliTest):
    def explain(self, source, *flags, **options):
        """Return the printed table as {step: [ops, added, removed, executed, note]}."""
        table = self.bfbench("explain", self.write("p.b", source), "--out=p.html", *flags,
                             **options).decode()
        rows = re.findall(r"^ *([a-z-]+) +(\d+) +(\d+) +(\d+) +(\S+) *(.*)", table, re.MULTILINE)
        return {name: cells for name, *cells in rows}

    def in_browser(self, step, script):
        """Open the page at a step, and return what the body of a JavaScript function returns."""
        probe = (f"<script>{{{HELPERS} document.body.dataset.result = "
                 f"JSON.stringify((() => {{{script}}})())}}</script>")
        page = self.write("probed.html", (self.folder / "p.html").read_bytes() + probe.encode())
        dom = subprocess.run(
            ["chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
             "--disable-background-networking", "--disable-component-update", "--disable-sync",
             *(["--no-sandbox"] if os.geteuid() == 0 else []),
             f"--user-data-dir={self.folder}/browser", "--dump-dom",
             f"{(self.folder / page).as_uri()}#{step}"],
            capture_output=True, text=True, check=True, timeout=PATIENCE).stdout
        return json.loads(html.unescape(re.search(r'<body data-result="([^"]*)"', dom)[1]))

    def test_counts_the_ops_executed_after_each_pass(self):
        steps = self.explain("++[->+++<]>.", "--timeout=0")
        self.assertEqual(steps["parse"], ["12", "0", "0", "19", ""])
        self.assertEqual(steps["fold"], ["9", "2", "5", "14", ""])
        self.assertEqual(steps["clear"][1:], ["0", "0", steps["offsets"][3], ""])
        self.assertEqual(steps["multiply"][3], steps["multiply"][0])

    def test_every_step_counts_on_the_same_input(self):
        piped = self.explain(",[-]", "--timeout=0", stdin=b"\x05")
        self.assertEqual(piped["parse"][3], "12")
        self.write("p.in", b"\x05")
        self.assertEqual(self.explain(",[-]", "--timeout=0"), piped)

    def test_dialect_flags_apply(self):
        self.assertEqual(self.explain("-[-]", "--timeout=0", "--cell-bits=16")["parse"][3],
                         str(2 + 2 * 65535))

    def test_says_where_a_count_was_cut_short(self):
        steps = self.explain("++[]", "--timeout=0.05")
        self.assertEqual(steps["retrace"][3:], ["-", "cut short after 0.05 s (--timeout)"])
        self.assertIn("not counted", steps["parse"][4])
        self.assertIn("cut short after 0.05 s", (self.folder / "p.html").read_text())
        steps = self.explain("+[>+]", "--tape-cells=100", "--timeout=0")
        self.assertIn("--tape-cells", steps["retrace"][4])

    def test_refuses_bad_requests_and_writes_nothing(self):
        self.explain("+" * (128 * 1024 + 1), status=2, says="at most 131072")
        self.explain("+\n+[", status=2, says="p.b:2:2")
        self.explain("+", "--target=arm", status=2, says="aarch64")
        self.bfbench("explain", "p.b", status=2, says="--out needs")
        self.assertFalse((self.folder / "p.html").exists())

    def test_replaces_only_its_own_page(self):
        self.write("p.html", "mine")
        self.explain("+", status=2, says="--overwrite")
        self.assertEqual((self.folder / "p.html").read_text(), "mine")
        self.explain("+", "--overwrite")
        self.assertEqual(self.explain("")["parse"][0], "0")

    def test_page_links_source_ir_and_assembly(self):
        self.explain(",[->+++<]>.\n,[.,]\n", "--target=aarch64")
        seen = self.in_browser("multiply", """
            all('#made button')[0].click();
            const seen = {made: texts('#made li'), source: texts('#source .chosen').join(''),
                          added: texts('#ir .chosen[data-change="+"]'),
                          removed: texts('#ir .chosen[data-change="-"]')};
            all('#machine .row').findLast((row) => row.textContent.includes('blr')).click();
            return {...seen, call: all('#ir .chosen').map((row) => row.dataset.label)};""")
        self.assertEqual(seen["made"], ["1:2a multiplication"])
        self.assertTrue(seen["source"].startswith("[->+++<]"))
        self.assertEqual(seen["added"], ["[1] += 3*[0]", "[0] = 0"])
        self.assertIn("while [0]", seen["removed"])
        self.assertEqual(seen["call"], ["2:4"])

    def test_page_works_by_keyboard(self):
        self.explain(PROGRAM)
        seen = self.in_browser("parse", """
            press('End'); press('ArrowUp');
            const seen = {};
            for (let i = 0; i < 30; ++i) {
              press('ArrowRight');
              seen[location.hash] = {ir: texts('#ir .chosen'), declined: texts('#declined li'),
                                     machine: texts('#machine .chosen').join()};
            }
            return seen;""")
        self.assertEqual(list(seen)[-3:], ["#fuse", "#lir", "#assembly"])
        self.assertEqual(seen["#fold"]["ir"], ["read [0]"])
        self.assertIn("2:2does I/O", seen["#polynomial"]["declined"])
        self.assertIn("= read [", seen["#lir"]["machine"])
        self.assertIn("; read [", seen["#assembly"]["machine"])

    def test_panes_scroll_to_what_is_chosen(self):
        self.explain(",.\n" * 500)
        self.assertEqual(self.in_browser("fold", """
            all('#source span')[700].click();
            return all('.pane').map((pane) => {
              const outer = pane.getBoundingClientRect();
              const inner = pane.querySelector('.chosen').getBoundingClientRect();
              return inner.top >= outer.top && inner.bottom <= outer.bottom;
            });"""), [True] * 3)

    def test_text_stays_text(self):
        line = "</script><img src=x onerror=alert(1)><!--<script> &amp; é \"'"
        self.write("<i>.b", line.encode() + b"\r\n\xff+")
        self.bfbench("explain", "<i>.b", "--out=p.html")
        seen = self.in_browser("fold", "return [texts('h1, #source .row'), all('img, i').length]")
        self.assertEqual(seen, [["<i>.b, pass by pass", line, "\\xff+"], 0])
