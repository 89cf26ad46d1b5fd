"""What the producer and the desk can see of the overlay."""

import json

import requests
from playwright.sync_api import expect

from records import decisions as did
from support import Desk, result


def test_the_desk_sees_and_controls_what_the_overlay_shows(new_page, dashboard, home):
    desk = Desk(home, result(1, "One."), result(2, "Two."))
    for id_ in ("s1", "s2"):
        desk.approve(id_)
    (page := new_page()).goto(f"{dashboard}/?event=night&claim=s1")
    warnings, card = page.locator("#health .warning"), (studio := new_page()).locator(".card")
    expect(warnings.filter(has_text="No overlay connected")).to_be_visible()

    studio.goto(f"{dashboard}/overlay?event=nihgt")
    expect(studio.locator("body")).to_contain_text("There is no event “nihgt”")
    expect(warnings.filter(has_text="unknown event, “nihgt”")).to_be_visible()
    studio.goto(f"{dashboard}/overlay?event=night")
    expect(card).to_contain_text("Two.")
    expect(page.locator("#health")).to_contain_text("1 overlay connected")
    expect(page.locator("#on-overlay")).to_contain_text("On the overlay as False: Two.")
    tags = page.locator(".claim .tag:first-child")
    expect(tags).to_have_text(["✓ Approved: False", "● On the overlay: False"])

    page.keyboard.press("x")  # It asks for no name.
    expect(card).to_have_count(0)
    expect(tags).to_have_text(["✓ Approved: False"] * 2)
    feed = requests.get(f"{dashboard}/overlay/feed.json?event=night", timeout=30).json()
    assert [claim["id"] for claim in feed["claims"]] == ["s2", "s1"]
    desk.decide(did.Show("s1"))
    expect(card).to_contain_text("One.")
    desk.decide(did.Pause(True))
    expect(studio.locator("body > *")).to_have_count(0)

    studio.close()
    expect(warnings.filter(has_text="No overlay connected")).to_be_visible()


def test_a_program_can_follow_the_overlay_as_server_sent_events(dashboard, home):
    (desk := Desk(home, result())).approve()
    with requests.get(f"{dashboard}/overlay/live?event=night", stream=True, timeout=30) as answer:
        lines = answer.iter_lines(chunk_size=1)
        cards = (json.loads(next(lines)[6:]) for line in lines if line == b"event: overlay")
        assert next(cards)["rating"] == "False"
        desk.decide(did.Retract("s1"))
        assert next(cards) is None


def test_ten_tabs_of_one_browser_stay_live(page, dashboard, home):
    desk = Desk(home, *(result(n, f"Claim {n}.") for n in range(10)))
    page.context.add_init_script("localStorage['debate-monitor.name'] = 'Mara'")
    tabs = [page, *(page.context.new_page() for _ in range(9))]
    for n, tab in enumerate(tabs):
        tab.goto(f"{dashboard}/?event=night&claim=s{n}")
        expect(tab.locator("#said blockquote")).to_have_text(f"Claim {n}.")
    for tab in tabs:
        expect(tab.locator("#health")).to_contain_text("Connected")
        tab.keyboard.press("t")
    for tab in tabs:
        expect(tab.locator(".claim .taken")).to_have_count(10)
    assert len(desk.store.decisions.since("night")) == 10
