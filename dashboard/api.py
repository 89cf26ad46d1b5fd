"""The routes that the desk's page and the overlay call."""

import logging
import sqlite3
from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial
from pathlib import Path
from urllib.parse import quote

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute

from dashboard import assets, broadcast, deciding, pushing, rules, views
from dashboard.archive_search import ArchiveSearch
from dashboard.guard import OVERLAY, Keys
from dashboard.uploading import Uploads
from export import formats, pages
from records.board import Board
from records.errors import BadInput, MonitorError
from records.factchecks import Source
from records.formats import Format
from records.messages import Name
from records.store import Store
from records.timing import schedule
from transcripts import files

log = logging.getLogger(__name__)

type Handler = Callable[[Request], Awaitable[Response]]
_FRESH = {"Cache-Control": "no-store"}
_decode_requests = msgspec.json.Decoder(rules.Request | list[rules.Request]).decode


class Api:
    def __init__(
        self,
        home: Path,
        store: deciding.NonBlockingStore,
        broadcasts: broadcast.Broadcasts,
        keys: Keys,
    ) -> None:
        self._broadcasts, self._store, self._keys = broadcasts, store, keys
        self._archive_search, self._uploads = ArchiveSearch(home), Uploads(Store(home))

    def routes(self) -> list[BaseRoute]:
        reads: dict[str, Handler] = {
            "/api/search": self._search,
            "/api/nearest": self._nearest,
            "/api/schedule": self._schedule,
            "/api/charts": self._charts,
            "/api/export": self._export,
            "/api/overlay-token": self._token,
            OVERLAY: self._overlay,
            f"{OVERLAY}/live": self._overlay_feed,
            f"{OVERLAY}/feed.json": self._approved,
        }
        posts = {
            "/api/decide": self._decide,
            "/api/upload": self._upload,
            "/api/article": self._article,
        }
        sockets = {
            "/api/feed": broadcast.DESK_MESSAGES,
            f"{OVERLAY}/live": broadcast.OVERLAY_MESSAGES,
        }
        return [
            WebSocketRoute(path, partial(pushing.over_websocket, self._broadcasts, kinds))
            for path, kinds in sockets.items()
        ] + [
            Route(path, _explaining(handler), methods=[method])
            for method, handlers in (("GET", reads), ("POST", posts))
            for path, handler in handlers.items()
        ]

    async def _decide(self, request: Request) -> Response:
        asked = _decode_requests(await _body(request, 1))
        requests = asked if isinstance(asked, list) else [asked]
        await deciding.submit(self._store, self._broadcast(request), requests)
        return _json({})

    async def _search(self, request: Request) -> Response:
        found = await self._archive_search.search(request.query_params.get("q", ""))
        return _json([views.source(Source.of(check)) for check in found])

    async def _nearest(self, request: Request) -> Response:
        row = self._board(request).rows.get(_parameter(request, "claim", str))
        if row is None:
            raise BadInput("That sentence is not in this event.")
        found = await self._archive_search.nearest(row.result)
        return _json([views.source(Source.of(check)) for check in found])

    async def _article(self, request: Request) -> Response:
        return _json(
            await self._archive_search.article(
                msgspec.json.decode(await _body(request, 1), type=Source)
            )
        )

    async def _upload(self, request: Request) -> Response:
        name = _parameter(request, "name", Name)
        day = _parameter(request, "date", date) if request.query_params.get("date") else None
        content = await _body(request, files.MAX_TRANSCRIPT_MEGABYTES)
        return _json((await self._uploads.take(name, day, content))._asdict())

    async def _schedule(self, request: Request) -> Response:
        results = [entry.result for entry in self._board(request).entries()]
        return _json([(due, result.seq) for due, result in schedule(results)])

    async def _charts(self, request: Request) -> Response:
        return HTMLResponse(pages.charts(self._board(request)), headers=_FRESH)

    async def _export(self, request: Request) -> Response:
        board, form = self._board(request), _parameter(request, "format", Format)
        outlet = formats.Outlet(
            *(request.query_params.get(name, "") for name in ("publisher", "url"))
        )
        name = quote(f"{board.event.event}.{formats.SUFFIXES[form]}", safe="")
        headers = _FRESH | {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(
            formats.export(board, form, outlet), 200, headers, "application/octet-stream"
        )

    async def _token(self, _: Request) -> Response:
        return _json(self._keys.overlay)

    async def _overlay(self, _: Request) -> Response:
        style = assets.text("overlay.css")
        script = assets.text("elements.js", "connection.js", "overlay.js")
        return HTMLResponse(assets.text("overlay.html").format(style=style, script=script))

    async def _overlay_feed(self, request: Request) -> Response:
        events = pushing.as_server_sent_events(
            self._broadcasts, broadcast.OVERLAY_MESSAGES, _event(request)
        )
        return StreamingResponse(events, media_type="text/event-stream", headers=_FRESH)

    async def _approved(self, request: Request) -> Response:
        return _json(views.approved(self._board(request)))

    def _broadcast(self, request: Request) -> broadcast.Broadcast:
        if not self._store.event(_event(request)):
            raise BadInput("There is no such event. Name one with ?event=ID.")
        return self._broadcasts.open(_event(request))

    def _board(self, request: Request) -> Board:
        return self._broadcast(request).board


def _explaining(handler: Handler) -> Handler:
    async def explained(request: Request) -> Response:
        try:
            return await handler(request)
        except rules.Conflict as conflict:
            return _json({"error": str(conflict), "informed": conflict.informed}, 409)
        except (MonitorError, msgspec.DecodeError, UnicodeError) as error:
            return _json({"error": str(error)}, 400)
        except sqlite3.OperationalError as error:
            log.error("The store failed: %s", error)
            return _json({"error": f"Nothing was saved: {error}. Try again."}, 503)

    return explained


def _event(request: Request) -> str:
    return request.query_params.get("event", "")


def _parameter[Wanted](request: Request, name: str, kind: type[Wanted]) -> Wanted:
    try:
        return msgspec.convert(request.query_params.get(name), kind)
    except msgspec.ValidationError as error:
        raise BadInput(f"The {name} is missing or wrong: {error}.") from error


async def _body(request: Request, max_megabytes: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > max_megabytes * 10**6:
            raise BadInput(f"That is over the limit of {max_megabytes} MB.")
    return bytes(body)


def _json(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, _FRESH, "application/json")
