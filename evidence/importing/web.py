"""How we ask other people's servers."""

from importlib.metadata import version

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

AGENT = "debate-monitor"
WAIT = 30


def session(pause_seconds: float = 1) -> requests.Session:
    """Says who we are, and tries a busy server again later, as late as it asks."""
    retry = Retry(3, backoff_factor=pause_seconds, status_forcelist=[429, 500, 502, 503, 504])
    client = requests.Session()
    client.headers["User-Agent"] = f"{AGENT}/{version(AGENT)}"
    for scheme in ("http://", "https://"):
        client.mount(scheme, HTTPAdapter(max_retries=retry))
    return client
