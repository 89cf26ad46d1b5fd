"""Checksummed downloads into the cache."""

import logging
from pathlib import Path

from debate_monitor.records.errors import DownloadFailed


def download(url: str, sha256: str, target: Path, remedy: str) -> Path:
    """Fetch `url` unless `target` already holds it. A partial file is never left behind."""
    import pooch
    import requests

    pooch.get_logger().setLevel(logging.WARNING)
    try:
        pooch.retrieve(url, f"sha256:{sha256}", fname=target.name, path=target.parent)
    except requests.RequestException as error:
        raise DownloadFailed(
            f"Could not download {url} ({type(error).__name__}). {remedy}"
        ) from error
    except ValueError as error:
        raise DownloadFailed(f"{url} does not have the expected checksum. {remedy}") from error
    return target
