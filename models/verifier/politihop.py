"""PolitiHop (Ostrowski et al., 2021): claims, articles, verdicts and chains of evidence."""

import csv
import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, cast

from models.datasets import sources
from models.verifier.case import Case
from records.factchecks import Label
from transcripts.text import fingerprint

# Each link of a chain is a set of sentence numbers, any one of which will do.
type Chain = list[frozenset[int]]

_REPOSITORY = "copenlu/politihop"
_NOT_PEOPLE = ("posts", "viral image", "bloggers", "chain email", "tweets")
_SPLIT_OFF = re.compile(r" (?=[,.;:?!%)]|n't\b|'s\b)|(?<=[($]) | (’) (?=[a-z]{1,2}\b)")


@dataclass
class Claim:
    case: Case
    speaker: str
    label: Label
    chains: list[Chain] = field(default_factory=list)

    @cached_property
    def evidence(self) -> set[int]:
        return {number for chain in self.chains for link in chain for number in link}


def is_person(speaker: str | None) -> bool:
    """As against a post on social media, of which nearly all are false."""
    return not (speaker or "").casefold().endswith(_NOT_PEOPLE)


def claims(split: Literal["train", "valid", "test"]) -> list[Claim]:
    """One entry for each claim, although the files for training have a row for each chain."""
    found: dict[tuple[str, ...], Claim] = {}
    path = sources.file(_REPOSITORY, f"data/politihop_{split}.tsv")
    with path.open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            claim = Claim(
                Case(row["statement"], json.loads(row["ruling"])),
                row["author"].removeprefix("Speaker:").strip(),
                cast(Label, row["annotated_label"]),
            )
            claim = found.setdefault((row["statement"], row["ruling"]), claim)
            claim.chains += _chains(json.loads(row["annotated_evidence"]))
    return list(found.values())


def training() -> list[Claim]:
    """The training claims, less those that are also in the validation or test set."""
    reserved = {fingerprint(claim.case.claim) for claim in claims("test") + claims("valid")}
    return [claim for claim in claims("train") if fingerprint(claim.case.claim) not in reserved]


def reduced(split: Literal["even", "adversarial"]) -> list[Claim]:
    """The test claims with their evidence and as many other sentences, shuffled."""
    name = "*_xh.json" if split == "even" else "*_xh_adv.json"
    lines = sources.file(_REPOSITORY, name).read_text(encoding="utf-8").splitlines()
    found = []
    for whole, row in zip(claims("test"), map(json.loads, lines), strict=True):
        nodes = row["node"]
        sentences = [_untokenised(node["context"]) for node in nodes]
        places = [(at, node["sent_num"]) for at, node in enumerate(nodes) if node["label"]]
        chains = [
            [frozenset(at for at, number in places if number in link) for link in chain]
            for chain in whole.chains
        ]
        case = Case(row["question"], sentences, shuffled=True)
        found.append(Claim(case, whole.speaker, row["label"], chains))
    return found


def _chains(annotated: dict[str, list[str]]) -> list[Chain]:
    def links(chain: list[str]) -> Chain:
        return [frozenset(map(int, found)) for link in chain if (found := re.findall(r"\d+", link))]

    return list(map(links, annotated.values()))


def _untokenised(tokens: list[str]) -> str:
    return _SPLIT_OFF.sub(r"\1", re.sub(r"`` | ''", '"', " ".join(tokens)))
