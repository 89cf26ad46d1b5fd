import sqlite3
from itertools import permutations

import pytest

from records.database import Database
from records.errors import Unavailable
from records.messages import Rejected
from records.store import Store
from support import match, result

VERSIONS = [
    result(),
    result(pending=(), matches=(match(),)),
    result(text="Rents rose by 19 percent.", revision=1),
    result(text="Rents rose by 19 percent.", revision=1, pending=()),
]


def test_the_newest_result_wins_in_any_order_of_delivery(tmp_path):
    for number, order in enumerate(permutations(VERSIONS)):
        (folder := tmp_path / str(number)).mkdir()
        store = Store(folder)
        for version in order * 2:
            store.save(version)
        assert [row.result for row in store.changes("night")] == VERSIONS[-1:]


def test_another_connection_sees_each_change_once_it_is_committed(home):
    writer, reader = Store(home), Store(home)
    writer.save(result(1))
    assert reader.changes("night") == []
    writer.save(result(2))
    writer.commit()
    seen = reader.changes("night")[-1].change
    writer.link_repeats("night", {"s2": "s1"})
    writer.commit()
    assert [(row.result.id, row.repeat_of) for row in reader.changes("night", seen)] == [
        ("s2", "s1")
    ]


def test_a_rejection_delivered_twice_counts_once(home):
    store = Store(home)
    for _ in range(2):
        store.reject(Rejected(stage="score", position="7", event=None, reason="Bad", original=b"{"))
    assert store.rejections("night") == ["Bad"]


def test_migrations_keep_the_data_and_a_failed_one_changes_nothing(tmp_path):
    path, first = tmp_path / "db", "CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept')"
    Database(path, [first]).close()
    with pytest.raises(Unavailable):
        Database(path, [first, "DELETE FROM notes; NOT SQL"])
    migrated = Database(path, [first, "ALTER TABLE notes ADD author"])
    assert migrated.execute("SELECT * FROM notes").fetchall() == [("kept", None)]


def test_a_store_from_a_later_version_is_refused(home):
    sqlite3.connect(home / "events.sqlite").execute("PRAGMA user_version = 999")
    with pytest.raises(Unavailable, match="Upgrade"):
        Store(home)
