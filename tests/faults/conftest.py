"""Prints the table of faults that docs/faults.md holds."""

import uuid

import pytest

from faults.night import Night
from records.store import Store

ROWS = pytest.StashKey[list[str]]()


@pytest.fixture
def night(request, archive, home, demo_results):
    rows = request.config.stash.setdefault(ROWS, [])
    return Night(Store(home), demo_results, rows)


@pytest.fixture(autouse=True)
def own_topics(monkeypatch):
    """Each test has topics and consumer groups of its own."""
    monkeypatch.setenv("DEBATE_MONITOR_KAFKA_PREFIX", f"{uuid.uuid4().hex[:8]}.")
    monkeypatch.setenv("DEBATE_MONITOR_KAFKA_PARTITIONS", "3")


def pytest_terminal_summary(terminalreporter, config):
    if rows := config.stash.get(ROWS, None):
        header = "| Fault | Sentences sent | Lost | Shown twice | Seconds to recover |"
        terminalreporter.write("\n".join(["", header, "|---" * 5 + "|", *rows, ""]))
