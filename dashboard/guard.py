"""Decides who may use the dashboard. Every request passes here first, Streamlit's own included."""

import asyncio
import hashlib
import hmac
from urllib.parse import parse_qs, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dashboard import assets, monitoring
from dashboard.address import LOOPBACK_NAMES

OVERLAY = "/overlay"
_OPEN = ("/_stcore/health", *monitoring.PATHS)
_COOKIE = "debate-monitor"
_SESSION_SECONDS = 14 * 24 * 3600
_LONGEST_FORM = 4096


class Keys:
    """They come from the store's secret and the password, so a new password ends them all."""

    def __init__(self, secret: bytes, password: str | None) -> None:
        self.password = password
        key = hashlib.scrypt((password or "").encode(), salt=secret, n=2**12, r=8, p=1)
        self.session = hmac.new(key, b"session", "sha256").hexdigest()
        self.overlay = hmac.new(key, b"overlay", "sha256").hexdigest()[:32] if password else ""


class Guard:
    def __init__(self, app: ASGIApp, keys: Keys) -> None:
        self._app, self._keys = app, keys
        self._one_guess = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        visitor = HTTPConnection(scope)
        on_overlay = scope["path"] == OVERLAY or scope["path"].startswith(f"{OVERLAY}/")

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "same-origin"
                if not on_overlay:
                    headers["X-Frame-Options"] = "DENY"
            await send(message)

        answer: ASGIApp = self._app
        if self._is_foreign(visitor):
            answer = PlainTextResponse("Another site cannot use the dashboard.", 403)
        elif not self._is_admitted(visitor, on_overlay):
            at_the_door = scope["type"] == "http" and scope["path"] == "/"
            refusal = PlainTextResponse("Sign in first.", 401)
            answer = await self._sign_in(Request(scope, receive)) if at_the_door else refusal
        if answer is not self._app and scope["type"] == "websocket":
            return await send({"type": "websocket.close", "code": 1008})
        return await answer(scope, receive, send_guarded)

    def _is_foreign(self, visitor: HTTPConnection) -> bool:
        """Another site may link here, but not point its name here, nor send requests here."""
        host, header = visitor.headers.get("host", ""), visitor.headers.get
        if not self._keys.password and host.partition(":")[0] not in LOOPBACK_NAMES:
            return True
        if (origin := header("origin")) and urlsplit(origin).netloc != host:
            return True
        follows_link = header("sec-fetch-mode") == "navigate" and visitor.scope["method"] == "GET"
        return header("sec-fetch-site") in ("cross-site", "same-site") and not follows_link

    def _is_admitted(self, visitor: HTTPConnection, on_overlay: bool) -> bool:
        keys = self._keys
        if not keys.password or visitor.scope["path"] in _OPEN:
            return True
        has_token = on_overlay and _equal(visitor.query_params.get("token", ""), keys.overlay)
        return has_token or _equal(visitor.cookies.get(_COOKIE, ""), keys.session)

    async def _sign_in(self, request: Request) -> Response:
        form = assets.text("sign-in.html")
        if request.method != "POST":
            return HTMLResponse(form, 401)
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > _LONGEST_FORM:
                break
        guess = parse_qs(body.decode(errors="replace")).get("password", [""])[0]
        async with self._one_guess:
            if not _equal(guess, self._keys.password or ""):
                await asyncio.sleep(1)
                return HTMLResponse(form.replace(" hidden>", ">"), 401)
        response = RedirectResponse(f"/?{request.url.query}", 303)
        secure = request.url.scheme == "https"
        response.set_cookie(
            _COOKIE, self._keys.session, _SESSION_SECONDS, secure=secure, httponly=True
        )
        return response


def _equal(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(), wanted.encode())
