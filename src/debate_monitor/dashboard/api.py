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

from debate_monitor.dashboard import assets, deciding, pushing, rooms, rules, views
from debate_monitor.dashboard.guard import OVERLAY, Keys
from debate_monitor.dashboard.shelf import Shelf
from debate_monitor.dashboard.uploading import Uploads
from debate_monitor.export import formats, pages
from debate_monitor.records.board import Board
from debate_monitor.records.errors import BadInput, MonitorError
from debate_monitor.records.factchecks import Source
from debate_monitor.records.formats import Format
from debate_monitor.records.messages import Name
from debate_monitor.records.store import Store
from debate_monitor.records.timing import schedule
from debate_monitor.streams.reading import files

log = logging.getLogger(__name__)

type Handler = Callable[[Request], Awaitable[Response]]
_FRESH = {"Cache-Control": "no-store"}
_decode_requests = msgspec.json.Decoder(rules.Request | list[rules.Request]).decode


class Api:
    def __init__(
        self, home: Path, store: deciding.NonBlockingStore, hall: rooms.Rooms, keys: Keys
    ) -> None:
        self._rooms, self._store, self._keys = hall, store, keys
        self._shelf, self._uploads = Shelf(home), Uploads(Store(home))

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
        sockets = {"/api/feed": rooms.DESK_MESSAGES, f"{OVERLAY}/live": rooms.OVERLAY_MESSAGES}
        return [
            WebSocketRoute(path, partial(pushing.over_websocket, self._rooms, kinds))
            for path, kinds in sockets.items()
        ] + [
            Route(path, _explaining(handler), methods=[method])
            for method, handlers in (("GET", reads), ("POST", posts))
            for path, handler in handlers.items()
        ]

    async def _decide(self, request: Request) -> Response:
        asked = _decode_requests(await _body(request, 1))
        requests = asked if isinstance(asked, list) else [asked]
        await deciding.submit(self._store, self._room(request), requests)
        return _json({})

    async def _search(self, request: Request) -> Response:
        found = await self._shelf.search(request.query_params.get("q", ""))
        return _json([views.source(Source.of(check)) for check in found])

    async def _nearest(self, request: Request) -> Response:
        row = self._board(request).rows.get(_parameter(request, "claim", str))
        if row is None:
            raise BadInput("That sentence is not in this event.")
        found = await self._shelf.nearest(row.result)
        return _json([views.source(Source.of(check)) for check in found])

    async def _article(self, request: Request) -> Response:
        return _json(
            await self._shelf.article(msgspec.json.decode(await _body(request, 1), type=Source))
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
        events = pushing.as_server_sent_events(self._rooms, rooms.OVERLAY_MESSAGES, _event(request))
        return StreamingResponse(events, media_type="text/event-stream", headers=_FRESH)

    async def _approved(self, request: Request) -> Response:
        return _json(views.approved(self._board(request)))

    def _room(self, request: Request) -> rooms.Room:
        if not self._store.event(_event(request)):
            raise BadInput("There is no such event. Name one with ?event=ID.")
        return self._rooms.open(_event(request))

    def _board(self, request: Request) -> Board:
        return self._room(request).board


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
