import pytest
import requests
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from dashboard import assets
from streams import ports
from support import Desk, result, run

PASSWORD = "a long enough password"
TAKE = {"id": "1", "by": "Mara", "seen": 0, "action": {"kind": "take", "sentence": "s1"}}
SOCKETS = ("_stcore/stream", "api/feed", "overlay/live")
ROUTES = "api/search api/export api/overlay-token overlay overlay/live overlay/feed.json"


def status(url, method="GET", **options):
    with requests.request(method, url, stream=True, timeout=30, **options) as answer:
        return answer.status_code


def refuses_sockets(dashboard, origin, paths=SOCKETS):
    for path in paths:
        with pytest.raises(InvalidStatus):
            connect(f"{dashboard.replace('http', 'ws')}/{path}", origin=origin)


def test_another_address_needs_a_password():
    finished = run("dashboard", "--host", "0.0.0.0", "--port", ports.free_port())
    assert (finished.returncode, "DEBATE_MONITOR_PASSWORD" in finished.stderr) == (1, True)


def test_another_site_can_neither_read_nor_change(dashboard, home):
    desk, url = Desk(home, result()), f"{dashboard}/api/decide?event=night"
    foreign = {"Host": "other.example"}, {"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}
    for headers in (*foreign, {"Sec-Fetch-Site": "cross-site"}):
        assert status(f"{dashboard}/api/export", headers=headers) == 403
        assert status(url, "POST", json=TAKE, headers=headers) == 403
    refuses_sockets(dashboard, "http://other.example")
    assert requests.get(dashboard, timeout=30).headers["X-Frame-Options"] == "DENY"
    assert "X-Frame-Options" not in requests.get(f"{dashboard}/overlay", timeout=30).headers
    assert desk.store.decisions.since("night") == []
    assert status(url, "POST", json=TAKE, headers={"Origin": dashboard}) == 200
    assert status(url, "POST", json=TAKE | {"by": " "}) == 400


@pytest.mark.parametrize("dashboard", [PASSWORD], indirect=True)
def test_a_password_guards_every_route_and_the_overlays_token_only_reads(dashboard, home, new_page):
    Desk(home, result()).approve()
    modules = assets.DESK_MODULES.main[1:], assets.Modules("overlay", "overlay").main
    for route in ("", "static/js", "_stcore/host-config", *modules, *ROUTES.split()):
        assert status(f"{dashboard}/{route}?event=night&token=") == 401, route
    refuses_sockets(dashboard, dashboard)
    assert status(f"{dashboard}/overlay?token={'0' * 32}") == 401
    assert status(dashboard, cookies={"debate-monitor": "0" * 64}) == 401

    (page := new_page()).goto(f"{dashboard}/?event=night")
    for guess in ("not the password", PASSWORD):
        expect(page.get_by_role("alert")).to_have_count(int(guess == PASSWORD))
        page.get_by_label("password").fill(guess)
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Publish").click()
    link = page.get_by_role("link", name="overlay for OBS").get_attribute("href")

    (studio := new_page()).goto(dashboard + link)
    expect(studio.locator(".card")).to_contain_text(result().text)
    query = link.partition("?")[2]
    assert status(f"{dashboard}/overlay/feed.json?{query}") == 200
    refuses_sockets(dashboard, dashboard, [f"api/feed?{query}"])
    assert status(f"{dashboard}/api/decide?{query}", "POST", json=TAKE) == 401
