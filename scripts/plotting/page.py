"""Puts tables and charts together as one page, which opens with its conclusion."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from plotting.data import Section
from plotting.sheet import Chart, render


@dataclass
class Part:
    """What is shown of one run, or of the comparison of two."""

    sections: list[Section]  # The conclusion comes first.
    charts: dict[str, Chart]
    provenance: list[str]


def figure(chart: Chart, kind: str) -> str:
    svg = render([chart], "svg").decode()
    return (f'<figure class="{kind}" aria-label="{escape(chart.title)}">'
            f'{svg[svg.index("<svg"):]}</figure>\n')


def topics(part: Part) -> Iterator[tuple[str, str]]:
    """The name and the HTML of all that follows the conclusion: summaries, charts, details."""
    charts = dict(part.charts)
    headline = figure(charts.pop("ranking"), "headline") if "ranking" in charts else ""
    tables = [(section["heading"].split(":")[0], section["html"]) for section in part.sections[1:]]
    if tables:
        yield tables[0][0], headline + tables[0][1]
    yield from tables[1:2]
    yield from ((chart.title, figure(chart, "wide")) for chart in charts.values())
    yield from tables[2:]


def page(parts: list[Part], start: str) -> str:
    html = [start]
    if len(parts) > 1:
        html.append(navigation([(f"part-{number}", part.sections[0]["heading"])
                                for number, part in enumerate(parts)]))
    for number, part in enumerate(parts):
        named = [(f"part-{number}-{index}", *topic) for index, topic in enumerate(topics(part))]
        html += [f'<section class="lead" id="part-{number}">{part.sections[0]["html"]}</section>\n',
                 navigation([(anchor, name) for anchor, name, _ in named]),
                 *(f'<section id="{anchor}">{body}</section>\n' for anchor, _, body in named)]
    return "".join([*html, '<nav><a href="#">Top</a></nav>\n'])


def navigation(links: list[tuple[str, str]]) -> str:
    return "".join(["<nav>", *(f'<a href="#{anchor}">{escape(name)}</a>' for anchor, name in links),
                    "</nav>\n"])
