"""Names a worker within its consumer group."""

import itertools
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout

from records import folders


@contextmanager
def member_name(group: str, topics_digest: str) -> Iterator[str]:
    """A name that no running worker has, and that a restarted worker gets again.

    Kafka hands a returning name its old partitions at once, but evicts a worker whose name
    another takes. The name changes with the topics, because a worker that saw them missing was
    given no partitions, and its successor would be handed the same.
    """
    folder = folders.cache("members", group)
    for slot in itertools.count():
        with suppress(Timeout):
            lock = FileLock(folder / f"{slot}.lock", blocking=False).acquire()
            break
    with lock:
        name = folder / str(slot)
        if not name.exists():
            with folders.atomically(name) as draft:
                draft.write_text(secrets.token_hex(8))
        yield f"{name.read_text()}-{topics_digest}"
