"""Archive articles as extra verdict labels, kept clear of every claim that is evaluated."""

import random
from dataclasses import dataclass

from debate_monitor.models.archive import politifact
from debate_monitor.models.datasets import politihop, sources
from debate_monitor.models.text import fingerprint
from debate_monitor.records.factchecks import FactCheck, is_flip_rating

CALIBRATION_ARTICLES = 400
_NOT_PEOPLE = ("posts", "viral image", "bloggers", "chain email", "tweets")


@dataclass(frozen=True)
class Rulings:
    training: list[FactCheck]
    calibration: list[FactCheck]


def rulings() -> Rulings:
    """Shuffled. Calibration uses claims by named people, as a debate's are."""
    reserved = politihop.claims("test") + politihop.claims("valid")
    claims = {fingerprint(claim.text) for claim in reserved}
    openings = {opening(" ".join(claim.sentences)) for claim in reserved}
    links = sources.file(politifact.REPOSITORY, "*Dev_QRELs.tsv").read_text(encoding="utf-8")
    linked = set(links.split())
    usable = [
        check
        for key, check in politifact.articles()
        if key not in linked
        and not is_flip_rating(check.rating)
        and fingerprint(check.claim) not in claims
        and opening(check.text) not in openings
    ]
    random.Random(0).shuffle(usable)
    taught = {fingerprint(claim.text) for claim in politihop.claims("train")}
    calibration = [
        check
        for check in usable
        if not (check.speaker or "").casefold().endswith(_NOT_PEOPLE)
        and fingerprint(check.claim) not in taught
    ][:CALIBRATION_ARTICLES]
    set_aside = {fingerprint(check.claim) for check in calibration}
    return Rulings([c for c in usable if fingerprint(c.claim) not in set_aside], calibration)


def opening(text: str) -> str:
    """Identifies an article whose claim is worded differently in two sets."""
    return fingerprint(text[:400])[:100]
