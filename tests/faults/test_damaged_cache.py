"""Whatever is damaged in a cache is made again, and gives the same results."""

import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from models.matcher.search import Search
from models.runtime.hub import MINILM
from support import run


def cut_short(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def zero_the_end(path):
    kept = path.read_bytes()[: path.stat().st_size // 2]
    path.write_bytes(kept.ljust(path.stat().st_size, b"\0"))


def overwrite(path):
    path.write_bytes(b"Not what it was. " * 500)


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [
        ("models/embedding-*/model.onnx", cut_short),
        ("models/embedding-*/data", zero_the_end),
        ("models/tokenizer-*/tokenizer.json", cut_short),
        ("index/*.sqlite", cut_short),
        ("index/*.sqlite", zero_the_end),
        ("index/*.sqlite", overwrite),
    ],
)
def test_our_own_cache(archive, cache, monkeypatch, caplog, pattern, damage):
    monkeypatch.setenv("DEBATE_MONITOR_CACHE", str(cache))
    expected = Search(archive, "cpu").typed("The tunnel cost too much.", 5)
    (path,) = cache.glob(pattern)
    damage(path)
    assert Search(archive, "cpu").typed("The tunnel cost too much.", 5) == expected
    assert "is damaged" in caplog.text


class Hub(BaseHTTPRequestHandler):
    """Answers as the hub does for a file at a revision."""

    def do_HEAD(self):
        path = self.server.folder / self.path.rpartition("/")[2]
        self.send_response(200)
        self.send_header("X-Repo-Commit", MINILM.revision)
        self.send_header("ETag", f'"{path.stem}"')
        self.send_header("Content-Length", str(path.stat().st_size))
        self.end_headers()
        return path

    def do_GET(self):
        with self.do_HEAD().open("rb") as file:
            shutil.copyfileobj(file, self.wfile)


def test_the_hubs_cache(archive, tmp_path, monkeypatch):
    expected = run("archive", "search", "tunnel").stdout
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.folder = MINILM.weights().parent
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setenv("DEBATE_MONITOR_CACHE", str(tmp_path / "first"))
        assert run("archive", "search", "tunnel").stdout == expected
        for path in tmp_path.glob("hub/*/snapshots/*/*"):
            cut_short(path)
        monkeypatch.setenv("DEBATE_MONITOR_CACHE", str(tmp_path / "second"))
        again = run("archive", "search", "tunnel")
        hub.shutdown()
    assert again.stdout == expected
    assert again.stderr.count("downloaded again") == 2
