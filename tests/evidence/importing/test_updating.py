"""`archive update`, against a local server that stands in for the feed and for PolitiFact."""

import json
import threading
import time
import tracemalloc
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise

import pytest

from evidence.archive import Archive
from evidence.importing.articles import fetch_articles
from evidence.importing.feed import download_feed
from evidence.importing.merging import Importer
from models.matcher.embedder import Embedder
from models.matcher.entries import entries
from records.errors import DownloadFailed
from support import claim_review, fact_check, run

PAGE = '<article class="m-textblock"><p>Rents rose by 2 percent.</p></article>'


@pytest.fixture
def site():
    """`answers` holds, for each path, a body or a status, or a list of them to give in turn."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append((self.path, time.monotonic()))
            answer = server.answers.get(self.path, 404)
            answer = answer.pop(0) if isinstance(answer, list) else answer
            self.send_response(answer if isinstance(answer, int) else 200)
            self.send_header("Location", server.url.replace("127.0.0.1", "localhost") + "/away")
            self.end_headers()
            self.wfile.write(answer if isinstance(answer, bytes) else str(answer).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.asked = {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def feed(*reviews):
    return json.dumps({"dataFeedElement": [{"item": [review]} for review in reviews]})


def politifacts(site, *paths):
    claim = "The governor says that rents rose by {} percent last year."
    return [
        fact_check(claim.format(number), url=site.url + path, publisher="PolitiFact")
        for number, path in enumerate(paths)
    ]


def test_update_keeps_english_reviews_and_fetches_their_articles(site, home):
    (english,) = map(claim_review, politifacts(site, "/1"))
    spanish = claim_review(fact_check("Los alquileres subieron un nueve por ciento este año."))
    undated = english | {"datePublished": None}
    site.answers = {"/feed": feed(english, spanish, undated), "/1": PAGE}
    command = ["archive", "update", "--feed", f"{site.url}/feed", "--articles"]
    said = run(*command).stderr
    assert "Skipped 1: it is not in English" in said
    assert "Skipped 1: it has no date" in said
    assert (len(Archive(home)), Archive(home)[1].text) == (1, "Rents rose by 2 percent.")
    assert "0 new, 0 changed, 1 unchanged" in run(*command).stderr
    assert [path for path, _ in site.asked] == ["/feed", "/robots.txt", "/1", "/feed"]


def test_a_feed_that_is_cut_short_changes_nothing(site, home):
    site.answers = {"/feed": feed(*map(claim_review, politifacts(site, "/1", "/2")))[:-30]}
    finished = run("archive", "update", "--feed", f"{site.url}/feed")
    assert (finished.returncode, len(Archive(home))) == (1, 0)
    assert "cut short" in finished.stderr.splitlines()[-1]


def test_the_feed_is_never_held_whole(site):
    review = claim_review(fact_check()) | {"inLanguage": "es", "reviewBody": "x" * 10_000}
    site.answers = {"/feed": feed(*[review] * 3000).encode()}
    tracemalloc.start()
    rows = sum(1 for _ in download_feed(f"{site.url}/feed"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert rows == 3000
    assert peak < len(site.answers["/feed"]) / 10


def fetch(archive, pause):
    skipped = {}
    index = partial(entries, archive, embedder=Embedder("cpu"))
    importer = Importer(archive, index, skipped.__setitem__)
    importer.merge_in_parts(fetch_articles(archive, {"127.0.0.1"}, pause), 25)
    return {url.rpartition("/")[2]: reason for url, reason in skipped.items()}


def test_articles_are_fetched_politely(site, home):
    site.answers = {
        "/robots.txt": "User-agent: *\nDisallow: /*private\nCrawl-delay: 0.2",
        "/busy": [503, PAGE],
        "/moved": 302,
    }
    (archive := Archive(home)).add(politifacts(site, "/gone", "/moved", "/a-private", "/busy"))
    archive.add([fact_check(url=f"{site.url}/another-publishers")])
    assert fetch(archive, 0.01) == {
        "a-private": "robots.txt does not allow it",
        "moved": "it leads to another site",
        "gone": "the server answered 404",
    }
    assert [path for path, _ in site.asked] == ["/robots.txt", "/busy", "/busy", "/moved", "/gone"]
    first_asked = sorted(dict(reversed(site.asked)).values())
    assert all(later - earlier >= 0.2 for earlier, later in pairwise(first_asked))


def test_a_stopped_run_keeps_its_articles_and_the_next_carries_on(site, home):
    site.answers = {"/2": PAGE, "/1": [403, PAGE]}
    (archive := Archive(home)).add(politifacts(site, "/1", "/2"))
    with pytest.raises(DownloadFailed, match="are kept"):
        fetch(archive, 0.01)
    assert [bool(archive[number].text) for number in (1, 2)] == [False, True]
    assert fetch(archive, 0.01) == {}
    assert [path for path, _ in site.asked if path != "/robots.txt"] == ["/2", "/1", "/1"]
