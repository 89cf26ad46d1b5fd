"""Embeddings cached by content, so that a claim is embedded once whatever archive holds it."""

from collections.abc import Sequence
from contextlib import closing

import numpy as np

from debate_monitor.models.hub import MINILM
from debate_monitor.models.progress import track
from debate_monitor.models.sentence_model import Rows, SentenceModel
from debate_monitor.records import folders
from debate_monitor.records.database import connect

_MIGRATIONS = ["CREATE TABLE vectors (text TEXT PRIMARY KEY, vector BLOB NOT NULL)"]
_TEXTS_PER_COMMIT = 256


def cached_vectors(texts: Sequence[str], embed: SentenceModel) -> Rows:
    """An interrupted run keeps what it had finished."""
    path = folders.cache("embeddings") / f"{MINILM.revision}.sqlite"
    with closing(connect(path, _MIGRATIONS)) as db:
        query = "SELECT vector FROM vectors WHERE text = ?"
        known = {text: row[0] for text in texts for row in db.execute(query, (text,))}
        missing = sorted(set(texts) - known.keys(), key=len)
        starts = range(0, len(missing), _TEXTS_PER_COMMIT)
        for start in track(starts, "Embedding claims", len(starts)):
            batch = missing[start : start + _TEXTS_PER_COMMIT]
            new = dict(zip(batch, (row.tobytes() for row in embed(batch)), strict=True))
            with db:
                db.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", new.items())
            known |= new
    return np.stack([np.frombuffer(known[text], np.float32) for text in texts])
