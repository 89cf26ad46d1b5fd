"""The archive, for a journalist to search and read. Its models load on the first search."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from records.factchecks import FactCheck, Source
from records.messages import MAX_TEXT_CHARACTERS, Result

if TYPE_CHECKING:
    from evidence.archive import Archive
    from models.matcher.search import Search

_RESULTS = 10
_NEAREST = 5


class ArchiveSearch:
    """It works on a thread of its own, so that no update waits for a search."""

    def __init__(self, home: Path) -> None:
        self._home, self._thread = home, ThreadPoolExecutor(1, "archive_search")

    async def search(self, text: str) -> list[FactCheck]:
        return await self._find(lambda search: search.typed(text[:MAX_TEXT_CHARACTERS], _RESULTS))

    async def nearest(self, result: Result) -> list[FactCheck]:
        return await self._find(lambda search: search.nearest_checks(result, _NEAREST))

    async def article(self, source: Source) -> str:
        return await asyncio.wrap_future(self._thread.submit(lambda: self._archive.article(source)))

    async def _find(self, ask: Callable[[Search], list[FactCheck]]) -> list[FactCheck]:
        def find() -> list[FactCheck]:
            self._search.refresh()
            return ask(self._search)

        return await asyncio.wrap_future(self._thread.submit(find))

    @cached_property
    def _archive(self) -> Archive:
        from evidence.archive import Archive

        return Archive(self._home)

    @cached_property
    def _search(self) -> Search:
        from models.matcher.search import Search

        return Search(self._archive, "cpu")
