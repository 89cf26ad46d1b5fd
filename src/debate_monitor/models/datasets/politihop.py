"""PolitiHop (Ostrowski et al., 2021): claims, articles, verdicts and chains of evidence."""

import csv
import json
import re
from dataclasses import dataclass, field
from typing import Literal, cast

from debate_monitor.models.datasets import sources
from debate_monitor.records.factchecks import Label

# Each link of a chain is a set of sentence numbers, any one of which will do.
Chain = list[frozenset[int]]


@dataclass
class Claim:
    text: str
    speaker: str
    sentences: list[str]
    label: Label
    chains: list[Chain] = field(default_factory=list)

    @property
    def evidence(self) -> set[int]:
        return {number for chain in self.chains for link in chain for number in link}


def claims(split: Literal["train", "valid", "test"]) -> list[Claim]:
    """One entry for each claim, although the files for training have a row for each chain."""
    found: dict[tuple[str, ...], Claim] = {}
    path = sources.file("copenlu/politihop", f"data/politihop_{split}.tsv")
    with path.open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            claim = Claim(
                row["statement"],
                row["author"].removeprefix("Speaker:").strip(),
                json.loads(row["ruling"]),
                cast(Label, row["annotated_label"]),
            )
            claim = found.setdefault((row["statement"], row["ruling"]), claim)
            for chain in json.loads(row["annotated_evidence"]).values():
                links = (frozenset(map(int, re.findall(r"\d+", link))) for link in chain)
                claim.chains.append([link for link in links if link])
    return list(found.values())
