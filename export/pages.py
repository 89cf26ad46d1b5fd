"""The reports that people read: the round-up in Markdown or HTML, and the charts."""

import re
from functools import cache
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from export import charts as figures
from export import phrasing
from records.board import Board, Entry
from records.decisions import RATINGS
from records.factchecks import Source, rating_words


def report(board: Board, template: str) -> str:
    """For readers. Its template is given the approved claims and nothing else."""
    approved = [entry for entry in board.entries() if entry.approval]
    return _templates().get_template(template).render(event=board.event, approved=approved)


def working_report(board: Board, template: str) -> str:
    """For the newsroom. Notes, and ratings that are not approved, stay on the desk."""
    entries = board.entries()
    return (
        _templates()
        .get_template(template)
        .render(
            event=board.event,
            approved=[entry for entry in entries if entry.approval],
            others=[e for e in entries if e.is_claim and not e.approval and not e.dismissed],
            charts=figures.charts(board),
        )
    )


def charts(board: Board) -> str:
    return _templates().get_template("charts.html").render(charts=figures.charts(board))


def anchor(entry: Entry) -> str:
    return f"claim-{entry.result.seq}"


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("export"),
        autoescape=lambda name: not (name or "").endswith(".md"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["RATINGS"] = RATINGS
    templates.filters |= {
        "anchor": anchor,
        "clock": phrasing.clock,
        "link": phrasing.link,
        "long_date": phrasing.long_date,
        "rating": rating_words,
        "source": Source.of,
        "verdict": phrasing.verdict,
        "md": _plain_in_markdown,
        "md_url": lambda url: quote(url, safe=":/?#@!&*+,;=%~"),
    }
    return templates


def _plain_in_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&$|~#!@]|:(?=//)|(?<=www)\.", r"\\\g<0>", " ".join(text.split()))
