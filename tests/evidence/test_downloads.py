import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from evidence.downloads import download
from records.errors import DownloadFailed

DIGEST = hashlib.sha256(b"data").hexdigest()


@pytest.fixture
def site(tmp_path):
    (tmp_path / "good").write_bytes(b"data")
    (tmp_path / "altered").write_bytes(b"date")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as up:
        threading.Thread(target=up.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{up.server_port}"
        up.shutdown()


def test_a_file_is_fetched_once(site, home):
    assert download(f"{site}/good", DIGEST, home / "file", "").read_bytes() == b"data"
    assert download(f"{site}/missing", DIGEST, home / "file", "").read_bytes() == b"data"


@pytest.mark.parametrize("name", ["altered", "missing"])
def test_a_failure_gives_the_remedy_and_leaves_nothing(site, home, name):
    with pytest.raises(DownloadFailed, match="Try later"):
        download(f"{site}/{name}", DIGEST, home / "file", "Try later.")
    assert list(home.iterdir()) == []
