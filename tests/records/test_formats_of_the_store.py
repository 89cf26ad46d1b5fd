"""What an earlier format stored opens whole. The fixtures were written by the code of that time."""

import shutil
from pathlib import Path

from debate_monitor.models.archive.library import Archive
from debate_monitor.records.board import Board
from debate_monitor.records.store import Store
from support import EVENT, fact_check, match

STORES = Path(__file__).with_name("stores")


def test_format_1(home):
    shutil.copytree(STORES / "format-1", home, dirs_exist_ok=True)
    store = Store(home)
    approved, corrected = Board.load(store, store.event("night")).entries()
    assert store.events() == [EVENT]
    assert (approved.status, approved.claim.rating) == ("approved", "False")
    assert approved.matches == (match(evidence=("The census shows a fall.",)),)
    assert approved.verdict.label == "false"
    assert corrected.text == "Wages fell by 30 percent."
    assert store.counts("night") == (2, 1)
    assert store.rejections("night") == ["JSON is malformed"]
    assert store.totals()["unsent"] == 5
    assert Archive(home)[1] == fact_check()
