"""The archive and the store are each one object, which any number of threads may use."""

import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from evidence.archive import Archive
from records.store import Store
from support import fact_check, result

THREADS = 8


def elsewhere(job):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(job).result()


def at_once(job):
    """What `job` returns for each thread's number."""
    together = threading.Barrier(THREADS)

    def start(number):
        together.wait()
        return job(number)

    with ThreadPoolExecutor(THREADS) as threads:
        return list(threads.map(start, range(THREADS)))


def test_threads_read_the_archive_at_once(home):
    checks = [fact_check(f"Rents rose by {number} percent.") for number in range(THREADS)]
    (archive := Archive(home)).add(checks)
    read = at_once(lambda number: {archive[number + 1] for _ in range(2000)})
    assert read == [{check} for check in checks]


def test_threads_read_the_store_at_once(home):
    store, results = Store(home), [result(seq) for seq in range(1, THREADS + 1)]
    with store.transaction():
        for each in results:
            store.save(each)

    def read(seen):
        return [[row.result for row in store.changes("night", seen)] for _ in range(500)]

    assert at_once(read) == [500 * [results[seen:]] for seen in range(THREADS)]


def test_threads_write_to_the_store_at_once(home):
    store = Store(home)

    def write(number):
        for seq in range(10 * number, 10 * number + 10):
            with store.transaction():
                store.save(result(seq))

    at_once(write)
    assert [each.seq for each in store.results("night")] == list(range(10 * THREADS))


def test_a_thread_neither_sees_nor_commits_what_another_is_writing(home):
    store = Store(home)

    def give_up():
        with store.transaction():
            store.save(result())
            assert elsewhere(lambda: store.results("night")) == []
            elsewhere(store.commit)
            raise InterruptedError

    with pytest.raises(InterruptedError):
        give_up()
    assert store.results("night") == []


def test_every_thread_sees_one_version_which_any_commit_changes(home):
    """Or a worker would search a stale index, or build it again for nothing."""
    archive, seen = Archive(home), []
    for rating, writer in [("true", archive), ("false", Archive(home)), ("half-true", archive)]:
        writer.add([fact_check(rating=rating)])
        seen.append(archive.version())
        assert set(at_once(lambda _: archive.version())) == {seen[-1]}
    assert len(set(seen)) == 3


def test_closing_closes_the_connections_of_every_thread(home):
    store = Store(home)
    with ThreadPoolExecutor(1) as thread:
        thread.submit(store.events).result()
        store.version()
        store.close()
        assert not [file for file in psutil.Process().open_files() if str(home) in file.path]


def test_threads_that_have_ended_leave_no_file_open(home):
    store, process = Store(home), psutil.Process()
    elsewhere(store.events)
    before = process.num_fds()
    for _ in range(20):
        elsewhere(store.events)
    assert process.num_fds() <= before
