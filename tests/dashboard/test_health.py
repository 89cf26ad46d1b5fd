from datetime import date

import pytest

from debate_monitor.dashboard.health import strip
from debate_monitor.records.messages import Progress, Status
from support import Desk, result

NOW = 1000
STAGES = {"score": 1, "match": 1, "verify": 1, "store": 1}


@pytest.mark.parametrize(
    ("ages", "progress", "sign", "trouble"),
    [
        (STAGES | {"feed": 1}, Progress.DONE, "Feed connected, silent for 60 s", False),
        (STAGES | {"feed": 45}, Progress.DONE, "Feed lost 45 s ago", True),
        (STAGES, Progress.DONE, "No sentence for 60 s", True),
        (STAGES | {"verify": 30}, Progress.DONE, "Worker down: verify", True),
        (STAGES, Progress.MATCHED, "Lag 60 s, 1 waiting", True),
        ({"starting": 1}, Progress.DONE, "Workers are starting", False),
        ({}, Progress.DONE, "No worker is running", True),
        (
            STAGES,
            Progress.DONE,
            "9 fact-checks, to February 1, 2021: 5 years before this event",
            True,
        ),
    ],
)
def test_silence_is_told_from_a_dead_feed_and_a_dead_worker(home, ages, progress, sign, trouble):
    desk = Desk(home, result(heard=NOW - 60, progress=progress))
    for stage, age in ages.items():
        event = "night" if stage == "feed" else None
        status = Status(stage=stage, event=event, fact_checks=9, newest_check=date(2021, 2, 1))
        desk.store.announce(status, NOW - age)
    assert {s.text: s.trouble for s in strip(desk.store, desk.room.board, NOW)}[sign] == trouble
