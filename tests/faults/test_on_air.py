"""A card comes off air whatever has failed, and no page looks live when it is not."""

import json
import resource
import sqlite3
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
import requests
from playwright.sync_api import expect

from records import decisions as did
from relay import relay
from streams import ports, topics
from support import Desk, Running, result, run, until


@pytest.fixture
def studio(home, tmp_path, monkeypatch, new_page):
    """Two approved claims, the second on the overlay. Both pages go by way of `network`."""
    monkeypatch.setenv("DEBATE_MONITOR_CACHE", str(tmp_path / "cache"))
    desk, port = Desk(home, result(1, "One."), result(2, "Two.")), ports.free_port()
    for id_ in ("s1", "s2"):
        desk.approve(id_)

    @contextmanager
    def serving():
        with Running("dashboard", "--port", port, "--no-browser") as running:
            until(lambda: ports.answers(port))
            yield running.process

    def feed():
        answer = requests.get(f"http://127.0.0.1:{port}/overlay/feed.json?event=night", timeout=20)
        return [claim["id"] for claim in answer.json()["claims"]]

    def open_pages():
        page.add_init_script("localStorage['debate-monitor.name'] = 'Mara'")
        page.goto(f"{network.url}/?event=night&claim=s2")
        overlay.goto(f"{network.url}/overlay?event=night")
        expect(card).to_contain_text("Two.")
        expect(health).to_contain_text("1 overlay connected")

    page, overlay = new_page(), new_page()
    card, health = overlay.locator(".card"), page.locator("#health")
    with relay(port) as network:
        yield SimpleNamespace(
            desk=desk,
            page=page,
            card=card,
            health=health,
            network=network,
            serving=serving,
            feed=feed,
            open_pages=open_pages,
        )


def retractions(store):
    return [d for d in store.decisions.since("night") if isinstance(d.action, did.Retract)]


def stays_down(studio):
    expect(studio.health).to_contain_text("1 overlay connected")
    assert (studio.feed(), studio.card.count()) == (["s1"], 0)


def test_retract_while_the_store_is_locked_and_then_a_restart(studio, home):
    with closing(sqlite3.connect(home / "events.sqlite")) as other:
        with studio.serving() as server:
            studio.open_pages()
            other.execute("BEGIN EXCLUSIVE")
            studio.page.get_by_label("Note", exact=True).fill("This waits for the store.")
            studio.page.get_by_role("button", name="Add note").click()
            studio.page.get_by_role("button", name="Retract").click()
            expect(studio.card).to_have_count(0)
            expect(studio.health).to_contain_text("The store cannot be written")
            stays_down(studio)
            server.kill()
        expect(studio.health).to_contain_text("Connection lost")
        assert "Two." not in run("export", "night", "--format", "md").stdout
        with studio.serving():
            stays_down(studio)
            other.rollback()
            (saved,) = until(lambda: retractions(studio.desk.store))
            expect(studio.health).not_to_contain_text("The store cannot be written")
            stays_down(studio)
            studio.page.keyboard.press("Shift+A")
            expect(studio.card).to_contain_text("Two.")
    assert (saved.by, retractions(studio.desk.store)) == ("Mara", [saved])
    sent = [r.value for r in studio.desk.store.outbox.desk.read() if r.topic == topics.DECISIONS]
    assert [json.loads(value)["id"] for value in sent].count(saved.id) == 1


def test_retract_while_the_disk_is_full_and_then_a_restart(studio):
    with studio.serving() as server:
        studio.open_pages()
        # No file of this process can take a byte.
        server.rlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        studio.page.keyboard.press("r")
        expect(studio.card).to_have_count(0)
        expect(studio.page.locator("#log")).to_contain_text("Mara retracted it")
        studio.page.keyboard.press("Shift+A")
        expect(studio.page.get_by_role("alert")).to_contain_text("Nothing was saved")
        stays_down(studio)
        assert retractions(studio.desk.store) == []
        server.kill()
    expect(studio.health).to_contain_text("Connection lost")
    with studio.serving():
        stays_down(studio)
        assert len(until(lambda: retractions(studio.desk.store))) == 1


@pytest.mark.parametrize("fault", ["the server is frozen", "the network is cut"])
def test_a_page_that_hears_nothing_says_so_and_its_retraction_waits(studio, fault):
    with studio.serving() as server:
        studio.open_pages()
        studio.network.cut = fault == "the network is cut"
        if not studio.network.cut:
            server.suspend()
        try:
            expect(studio.card).to_have_count(0)
            expect(studio.health).to_have_text(
                "▲ Connection lost, retrying. This page is not up to date."
            )
            studio.page.keyboard.press("l")
            expect(studio.page.get_by_role("alert")).to_contain_text("Not saved")
            studio.page.keyboard.press("r")
            expect(studio.page.get_by_role("alert")).to_contain_text("cannot be reached")
        finally:
            studio.network.cut = False
            server.resume()
        expect(studio.page.locator("#log")).to_contain_text("Mara retracted it")
        stays_down(studio)
        assert len(retractions(studio.desk.store)) == 1
