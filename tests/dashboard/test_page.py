import pytest
import requests
from playwright.sync_api import expect

from debate_monitor.records.messages import Progress
from debate_monitor.records.store import Store
from debate_monitor.streams import ports
from support import Running, match, result, until

expect.set_options(timeout=30_000)


@pytest.fixture
def dashboard(home):
    port = ports.free_port()
    with Running("dashboard", "--port", port, "--no-browser"):
        until(lambda: ports.answers(port))
        yield f"http://127.0.0.1:{port}"


def stored(home, *results):
    store = Store(home)
    for each in results:
        store.save(each)
    store.commit()


def test_the_demo_shows_matches_near_misses_a_repeat_and_unchecked_claims(page):
    port = ports.free_port()
    with Running("demo", "--port", port, "--no-browser", "--speed", 0) as demo:
        demo.wait_for("Finished")
        page.goto(f"http://127.0.0.1:{port}")
        expect(page.get_by_text("Fictional demo")).to_be_visible()
        expect(page.get_by_text("Verifier on")).to_contain_text("PU")
        expect(page.locator("#transcript mark").first).to_contain_text("85,000 construction jobs")
        claims, card = page.locator("#claims button"), page.locator("#card")

        jobs = claims.filter(has_text="Since I took office, Avenmark has added 85,000")
        expect(jobs).to_contain_text("Said 2 times")
        jobs.click()
        expect(card.locator(".published.same")).to_contain_text("rated that claim False on June 12")
        expect(card.locator(".published.same a")).to_have_attribute("target", "_blank")
        expect(card.locator(".model .evidence li")).to_have_count(6)
        expect(card.locator(".inl dd")).to_have_count(6)

        claims.filter(has_text="cut $600 million").click()
        expect(card.locator(".published.related")).to_contain_text("is about $60 million")
        expect(card.locator(".model")).to_contain_text("only on the same claim")

        claims.filter(has_text="2,300 small businesses").click()
        expect(card).to_contain_text("No earlier fact-check found")


def test_results_are_pushed_ranked_and_grow_without_a_reload(page, dashboard, home):
    page.goto(dashboard)
    expect(page.get_by_text("Connected")).to_be_visible()
    page.evaluate("window.loadedOnce = true")
    stored(home, result(1, worthiness=0.6), result(2, "Thank you.", flagged=False))
    expect(page.locator("#card")).to_contain_text("Searching the archive")
    stored(
        home,
        result(1, worthiness=0.6, matches=(match(rating="barely-true"),), progress=Progress.DONE),
        result(3, "Crime doubled.", worthiness=0.9),
    )
    expect(page.locator("#card .rating")).to_have_text("Mostly False")
    expect(page.locator("#claims .words")).to_have_text(["Crime doubled.", result().text])
    expect(page.locator("#transcript .sentence")).to_have_count(3)
    assert page.evaluate("window.loadedOnce")


def test_speech_and_archive_text_stay_text(page, dashboard, home):
    text = "<img src=x onerror=alert(1)> ![](x.png) $5-$10 **bold**"
    found = match(text, url="javascript:alert(1)", speaker=text, rating=text, evidence=(text,))
    stored(home, result(text=text, speaker=text, matches=(found,), progress=Progress.DONE))
    page.goto(dashboard)
    expect(page.locator("#card blockquote")).to_have_text([text, text])
    expect(page.locator(".desk img, #card a")).to_have_count(0)


def test_another_sites_name_is_refused(dashboard):
    answer = requests.get(f"{dashboard}/api/feed", headers={"Host": "other.example"}, timeout=30)
    assert answer.status_code == 400
