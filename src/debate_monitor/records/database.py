"""Opens a versioned SQLite file that several processes may share."""

import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock

from debate_monitor.records.errors import Unavailable


def connect(path: Path, migrations: Sequence[str]) -> sqlite3.Connection:
    """Open `path` at the newest format. Format `n` is what the first `n` migrations leave."""
    try:
        with FileLock(f"{path}.lock"), ExitStack() as on_failure:
            connection = sqlite3.connect(path, timeout=30, check_same_thread=False)
            on_failure.callback(connection.close)
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > len(migrations):
                raise Unavailable(
                    f"{path} has format {version}, and this version reads up to "
                    f"{len(migrations)}. Upgrade debate-monitor."
                )
            connection.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(migrations[version:], version + 1):
                connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")
            on_failure.pop_all()
    except sqlite3.DatabaseError as error:
        raise Unavailable(f"Cannot open {path}: {error}. Restore it or move it away.") from error
    return connection
