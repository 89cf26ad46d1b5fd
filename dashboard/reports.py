"""Exports, charts and whatever else is made from a whole event."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from dashboard.open_events import UnknownEvent
from records.board import Board
from records.store import Store
from records.takedowns import Takedowns


class Reports:
    """Each is made from a board of its own, on a thread that carries no live speech."""

    def __init__(self, store: Store, takedowns: Takedowns) -> None:
        self._store, self._takedowns = store, takedowns
        self._thread = ThreadPoolExecutor(1, "reports")

    async def make[Report](self, name: str, write: Callable[[Board], Report]) -> Report:
        def load_and_write() -> Report:
            if not (event := self._store.event(name)):
                raise UnknownEvent
            return write(Board.load(self._store, event, self._takedowns))

        return await asyncio.wrap_future(self._thread.submit(load_and_write))
