"""A record for each sentence, as JSON Lines or as CSV."""

import csv
import io
from collections.abc import Iterable

import msgspec

from export import phrasing
from records import decisions as did
from records.board import Entry
from records.factchecks import Source, rating_words
from records.messages import Inl, Match, Verdict

_COLUMNS = """
    seq id time speaker text worthiness flagged repeat_of
    fact_check_relation fact_check_cautions fact_check_claim fact_check_speaker
    fact_check_rating fact_check_publisher fact_check_date fact_check_url model_verdict
    desk_status desk_rating desk_approved_by desk_notes desk_sources
""".split()


class CheckedSentence(msgspec.Struct, frozen=True, kw_only=True):
    """One line of `check` or `export`. docs/records.md explains the fields."""

    id: str
    seq: int
    speaker: str | None
    start: float | None
    end: float | None
    text: str
    worthiness: float
    flagged: bool
    repeat_of: str | None
    inl: Inl
    matches: list[Match]
    verdict: Verdict | None
    desk: dict[str, object] | msgspec.UnsetType = msgspec.UNSET


def checked_sentence(entry: Entry) -> CheckedSentence:
    result, claim = entry.result, entry.claim
    desk = {"status": entry.status, "owner": claim.owner, "rating": entry.rating}
    return CheckedSentence(
        id=result.id,
        seq=result.seq,
        speaker=entry.speaker,
        start=result.start,
        end=result.end,
        text=entry.text,
        worthiness=result.worthiness,
        flagged=entry.queued,
        repeat_of=entry.repeat_of,
        inl=result.inl,
        matches=entry.standing_matches,
        verdict=entry.verdict,
        desk={**desk, "sources": entry.sources, "decisions": claim.log}
        if claim.log
        else msgspec.UNSET,
    )


def json_line(entry: Entry) -> bytes:
    return msgspec.json.encode(checked_sentence(entry)) + b"\n"


def spreadsheet(entries: Iterable[Entry]) -> bytes:
    """With a byte-order mark, by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([_COLUMNS, *([*map(_as_text, _row(entry))] for entry in entries)])
    return text.getvalue().encode("utf-8-sig")


def _row(entry: Entry) -> list[object]:
    result, reading = entry.result, phrasing.verdict(entry)
    row: list[object] = [result.seq, result.id, phrasing.clock(result.start), entry.speaker]
    row += [entry.text, result.worthiness, entry.queued, entry.repeat_of]
    if best := next(iter(entry.standing_matches), None):
        row += [best.relation, "; ".join(best.cautions), best.claim, best.speaker]
        row += [rating_words(best.rating), best.publisher, best.published, best.url]
    else:
        row += [None] * 8
    notes = [f"{d.by}: {d.action.text}" for d in entry.claim.log if isinstance(d.action, did.Note)]
    row += [reading and reading.label, entry.status if entry.queued else None, entry.rating]
    row += [entry.approval and entry.approval.by, "\n".join(notes)]
    return [*row, "\n".join(map(_cited, entry.sources))]


def _cited(source: Source) -> str:
    ruling = f"rated “{source.claim}” {rating_words(source.rating)} on {source.published}."
    return f"{source.publisher} {ruling} {source.url}".strip()


def _as_text(value: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{value}" if is_formula else value
