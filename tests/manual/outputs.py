"""Whether what a command printed is what the manual shows."""

import re
from collections import Counter

GAP = "..."

# What differs between two measurements, and the word that stands for it. The unit is kept apart,
# so that a time still does not match a ratio or a count.
NUMBER = r"(?<![\w.])[-+]?\d+(?:\.\d+)?(?:e[-+]\d+)?"
FIGURES = [
    (r"run-\d+-\d+-\w+", "RUN"),
    (r"-{3,}", "RULE"),
    (NUMBER + r" [nµm]?s\b", "TIME"),
    (NUMBER + r" (?:[KMG]i)?B\b", "MEMORY"),
    (NUMBER + r"x\b", "RATIO"),
    (NUMBER + r"%", "PERCENT"),
    # A shared place starts with `=`. How much tape lies to the left depends on the C compiler.
    (r"(?:(?<= )=)?" + NUMBER + r"(?: [kMGT]\b)?|none(?= to the left)", "NUMBER"),
]


def matches_exactly(shown, printed):
    pattern = "".join(r"(?:.*\n)*" if line == GAP else re.escape(line) + "\n" for line in shown)
    return re.fullmatch(pattern, "".join(line + "\n" for line in printed)) is not None


def without_figures(line):
    for pattern, word in FIGURES:
        line = re.sub(pattern, word, line)
    return " ".join(line.split())


def matches_measured(shown, printed):
    """Figures may differ, and so may the order of lines, since tables are sorted by figures."""
    wanted = Counter(without_figures(line) for line in shown if line != GAP)
    got = Counter(map(without_figures, printed))
    return wanted <= got if GAP in shown else wanted == got
