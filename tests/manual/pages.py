"""Reads the manual's Markdown. docs/extending.md says how its code blocks are marked."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCED = re.compile(r"^(?:<!-- (?P<mark>.*) -->\n)?```(?P<language>.*)\n(?P<text>(?s:.*?))^```$",
                    re.MULTILINE)


@dataclass
class Block:
    place: str
    mark: str
    language: str
    text: str

    def transcript(self):
        """Each command after a `$`, with the lines that are shown as its output."""
        before, *parts = re.split(r"^\$ ((?:.*\\\n)*.*)\n", self.text, flags=re.MULTILINE)
        assert parts and not before, f"{self.place}: a console block starts with a command"
        return [(command, shown.splitlines()) for command, shown in zip(parts[::2], parts[1::2])]


class Page:
    def __init__(self, path):
        self.path = path
        self.name = str(path.relative_to(ROOT))
        text = path.read_text(encoding="utf-8")
        self.prose = FENCED.sub("", text)
        self.blocks = []
        for found in FENCED.finditer(text):
            line = text.count("\n", 0, found.start()) + 1
            self.blocks.append(Block(f"{self.name}:{line}", **found.groupdict("")))

    def links(self):
        """The targets of links and pictures within the project."""
        targets = re.findall(r"\]\((.*?)\)", re.sub(r"`.*?`", "", self.prose))
        return [target for target in targets if "://" not in target]

    def anchors(self):
        headings = re.findall(r"^#+ (.*)", self.prose, re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    def section(self, heading):
        return self.prose.split(f"\n## {heading}\n")[1].split("\n## ")[0]


PAGES = [Page(path) for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))]
