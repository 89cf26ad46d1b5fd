"""The Data Commons feed of ClaimReviews, read as a stream."""

from collections.abc import Iterator
from typing import IO

import ijson
import py3langid
import requests
import urllib3

from evidence.importing import claimreview, web
from evidence.importing.rows import Row, row
from records.errors import (
    BadInput,
    DownloadFailed,
    UnknownForm,
    UnreadableFile,
)

NOT_ENGLISH = "it is not in English"


def download_feed(url: str) -> Iterator[Row]:
    try:
        with web.session() as session, session.get(url, stream=True, timeout=web.WAIT) as response:
            response.raise_for_status()
            response.raw.decode_content = True
            yield from read_feed(response.raw)
    except (requests.RequestException, urllib3.exceptions.HTTPError, BadInput) as error:
        cause = error if isinstance(error, BadInput | requests.HTTPError) else type(error).__name__
        raise DownloadFailed(
            f"Could not read the feed at {url} ({cause}). Nothing was changed. Try again later."
        ) from error


def read_feed(stream: IO[bytes] | urllib3.HTTPResponse) -> Iterator[Row]:
    number = 0
    try:
        for number, element in enumerate(ijson.items(stream, "dataFeedElement.item"), 1):
            for review in claimreview.reviews(element):
                fields, place = claimreview.fields(review), f"feed element {number}"
                english = not fields["claim"] or _is_english(claimreview.language(review), fields)
                yield row(place, fields) if english else Row(place, NOT_ENGLISH)
    except (ijson.JSONError, UnicodeError) as error:
        raise UnreadableFile(f"the feed is cut short or damaged after element {number}") from error
    if not number:
        raise UnknownForm("this is not a feed with reviews in dataFeedElement")


def _is_english(declared: str, fields: dict[str, str]) -> bool:
    """Most reviews declare no language, and some declare their site's."""
    if declared and not declared.casefold().startswith("en"):
        return False
    return bool(py3langid.classify(f"{fields['claim']} {fields['title']}"[:2000])[0] == "en")
