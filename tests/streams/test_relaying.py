import asyncio
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from msgspec.structs import replace

from records.messages import Amendment, Sentence
from records.store import Store
from streams import relaying, topics
from support import EVENT, result

UPLOAD = replace(EVENT, event="upload", uploaded=True)


def relayed(store):
    """What leaves the outbox, if the stages score each sentence at once and finish none."""
    sent = []

    async def deliver(records, written):
        if records[0].topic == topics.DECISIONS:  # Its topic has stopped answering.
            await asyncio.Event().wait()
        with store.transaction():
            for record in records:
                sent.append(said := msgspec.json.decode(record.value, type=Sentence))
                event = store.event(said.event)
                store.save(result(len(sent), id=said.id, event=event, desk=said.desk))

    async def run():
        tasks = [asyncio.create_task(relay()) for relay in relaying.relays(store, deliver)]
        while not sent:
            await asyncio.sleep(0.01)
        assert not (await asyncio.wait(tasks, timeout=0.3))[0]

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running on this one.
        thread.submit(asyncio.run, asyncio.wait_for(run(), 60)).result()
    return [sentence.id for sentence in sent]


@pytest.fixture
def store(home):
    with (store := Store(home)).transaction():
        store.describe(UPLOAD)
        for seq in range(1, 21):
            desk = Amendment(1, flagged=True) if seq == 20 else None
            cursor = store.outbox.upload_amendments if desk else store.outbox.uploads
            cursor.put(*topics.for_sentence(result(seq, event=UPLOAD).as_sentence(desk)))
    return store


def test_an_upload_enters_a_few_sentences_at_a_time_and_its_amendments_first(store):
    assert relayed(store) == [f"s{seq}" for seq in (20, *range(1, relaying.WINDOW))]


def test_it_enters_one_at_a_time_beside_a_live_event(store):
    with store.transaction():
        store.save(result(pending=()))
    assert relayed(store) == ["s20"]


def test_it_waits_for_live_speech_that_was_queued_after_it(store):
    with store.transaction():
        store.describe(EVENT)
        store.outbox.speech.put(*topics.for_sentence(result(id="live").as_sentence(None)))
    assert relayed(store) == ["live"]


def test_speech_passes_a_decision_that_cannot_be_published(store):
    with store.transaction():
        store.describe(EVENT)
        store.outbox.desk.put(topics.DECISIONS, b"night", b"{}")
        store.outbox.speech.put(*topics.for_sentence(result(id="live").as_sentence(None)))
    assert relayed(store) == ["live"]
    assert [row.topic for row in store.outbox.desk.read()] == [topics.DECISIONS]
