import re

import requests
from playwright.sync_api import expect

from dashboard import assets
from support import Desk, result


def test_a_change_to_any_module_changes_every_url(tmp_path, monkeypatch):
    static = assets._STATIC.copy(tmp_path / "static")
    monkeypatch.setattr(assets, "_STATIC", static)
    before = assets.Modules("desk").urls
    assert before == assets.DESK_MODULES.urls
    with (static / "common/format.js").open("a") as module:
        module.write("// Upgraded.\n")
    assert set(assets.Modules("desk").urls).isdisjoint(before)


def test_only_this_releases_modules_are_served_and_a_browser_may_keep_them(dashboard):
    current = requests.get(dashboard + assets.DESK_MODULES.main, timeout=30)
    assert "export function startDesk" in current.text
    assert "immutable" in current.headers["Cache-Control"]
    older = re.sub(r"modules/\w+", "modules/0000000000", current.url)
    for url in (older, current.url.replace("main.js", "desk.html")):
        assert requests.get(url, timeout=30).status_code == 404


def test_the_modules_are_fetched_while_streamlit_starts(page, dashboard, home):
    Desk(home, result())
    page.goto(dashboard)
    expect(page.locator("#said blockquote")).to_have_text(result().text)
    fetched = page.evaluate("performance.getEntriesByType('resource').map((e) => e.toJSON())")
    started = {each["name"].removeprefix(dashboard): each["startTime"] for each in fetched}
    (component,) = (at for url, at in started.items() if re.search(r"BidiComponent.*\.js", url))
    early = [component, *(started[url] for url in assets.DESK_MODULES.urls)]
    assert max(early) < started["/_stcore/host-config"]
