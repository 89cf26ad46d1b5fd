import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from dashboard.uploading import Uploads
from records.store import Store

SPEECH = b"ANA OSKETT: Rents rose by a third.\nBO LUND: They fell.\nANA OSKETT: They did not.\n"
DATED = b"October 13, 1960\n\n" + SPEECH


@pytest.mark.parametrize(
    ("content", "given", "expected"),
    [
        (DATED, None, date(1960, 10, 13)),
        (DATED, date(2020, 9, 29), date(2020, 9, 29)),
        (SPEECH, None, None),
    ],
)
def test_the_day_is_the_one_given_or_the_transcripts_own_or_today(home, content, given, expected):
    store = Store(home)
    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running on this one.
        adding = Uploads(store).add("night.txt", given, content)
        uploaded = thread.submit(asyncio.run, adding).result()
    assert store.event(uploaded.event).date == (expected or date.today())
