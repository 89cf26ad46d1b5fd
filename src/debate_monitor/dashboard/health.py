"""The health strip: is the stage silent, or has something died?"""

from datetime import date
from typing import NamedTuple

import msgspec

from debate_monitor.export.phrasing import long_date
from debate_monitor.records.board import Board
from debate_monitor.records.messages import DEAD_SECONDS, HEARTBEAT_SECONDS, Progress, Status
from debate_monitor.records.store import Store

_QUIET_SECONDS = 15
_SLOW_SECONDS = 5
_STALE_DAYS = 30
STAGES = ("score", "match", "verify", "store")


class Sign(msgspec.Struct):
    text: str
    trouble: bool = False
    detail: str = ""


class _Flow(NamedTuple):
    last: float | None
    waiting: list[float]


def strip(store: Store, board: Board, now: float) -> list[Sign]:
    heard, name = store.stages(), board.event.event
    results = [row.result for row in board.rows.values()]
    flow = _Flow(
        max((result.heard for result in results if not result.desk), default=None),
        [result.heard for result in results if result.progress < Progress.DONE],
    )
    dead = dead_stages(store, now)
    launch, when = heard.get("starting", (None, 0.0))
    starting = (
        dead and launch and now - when < (HEARTBEAT_SECONDS if launch.ended else DEAD_SECONDS)
    )
    signs = [Sign("Workers are starting") if starting else _workers(dead), _lag(flow, now)]
    # Every heartbeat comes by way of the store, so without that one nothing is known of the feed.
    if "store" not in dead:
        signs.insert(0, _feed(heard.get(Status(stage="feed", event=name).name), flow, now))
    if reasons := store.rejections(name):
        signs.append(Sign(f"{len(reasons):,} rejected", True, f"The latest: {reasons[-1]}"))
    if faults := [status.gpu_fault for status, _ in heard.values() if status.gpu_fault]:
        signs.append(Sign("GPU failed: working on the CPU", True, faults[0]))
    elif "verify" in heard:
        signs.append(Sign(f"Verifier on {'GPU' if heard['verify'][0].device == 'cuda' else 'CPU'}"))
    if "match" in heard:
        signs.append(archive_sign(heard["match"][0], board.event.date))
    return signs


def dead_stages(store: Store, now: float) -> list[str]:
    heard = store.stages()
    return [stage for stage in STAGES if now - heard.get(stage, (None, 0))[1] > DEAD_SECONDS]


def _workers(dead: list[str]) -> Sign:
    if len(dead) == len(STAGES):
        detail = "Flags, corrections and uploads wait until `debate-monitor live` or `worker` runs."
        return Sign("No worker is running", True, detail)
    return Sign(f"Worker down: {', '.join(dead)}", True) if dead else Sign("Workers up")


def _feed(heard: tuple[Status, float] | None, flow: _Flow, now: float) -> Sign:
    quiet = _span(now - flow.last) if flow.last and now - flow.last > _QUIET_SECONDS else None
    if heard and heard[0].ended:
        return Sign("Feed ended")
    if heard and now - heard[1] <= DEAD_SECONDS:
        return Sign(f"Feed connected, silent for {quiet}" if quiet else "Feed connected")
    if flow.last and not quiet and (not heard or flow.last > heard[1] + DEAD_SECONDS):
        return Sign("Sentences arriving")
    if heard:
        return Sign(f"Feed lost {_span(now - heard[1])} ago", True, "Restart the feed.")
    detail = "This producer sends no heartbeat, so silence cannot be told from a fault."
    return Sign(f"No sentence for {quiet}", True, detail) if quiet else Sign("No feed yet")


def _lag(flow: _Flow, now: float) -> Sign:
    lag = now - min(flow.waiting, default=now)
    text = f"Lag {_span(lag)}, {len(flow.waiting):,} waiting" if lag >= 1 else "Lag under 1 s"
    return Sign(text, lag > _SLOW_SECONDS)


def archive_sign(status: Status, day: date) -> Sign:
    if not (newest := status.newest_check):
        detail = "Claims are ranked but not matched. Run `debate-monitor archive fetch`."
        return Sign("No fact-check archive", True, detail)
    text = f"{status.fact_checks:,} fact-checks, to {long_date(newest)}"
    if (days := (day - newest).days) <= _STALE_DAYS:
        return Sign(text)
    behind = f"{text}: {_span(days * 86_400)} before this event"
    return Sign(behind, True, "Run `debate-monitor archive update`.")


def _span(seconds: float) -> str:
    units = (("years", 365 * 86_400), ("months", 30 * 86_400), ("days", 86_400), ("h", 3600))
    unit, length = next((u for u in (*units, ("min", 60)) if seconds >= 2 * u[1]), ("s", 1))
    return f"{int(seconds // length)} {unit}"
