"""The pages' HTML, CSS and JavaScript, from `static/`."""

import hashlib
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_STATIC = Path(__file__).with_name("static")
_CACHE_FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}


def text(*names: str) -> str:
    return "\n".join((_STATIC / name).read_text(encoding="utf-8") for name in names)


class Modules:
    """One page's JavaScript modules: those of its own folder, and of `common/`.

    Their URLs hold a digest of them all, so a browser can keep them for good and never mixes two
    releases. They are read once, so an upgrade under a running server cannot change them.
    """

    def __init__(self, folder: str, parent_path: str = "") -> None:
        paths = sorted(
            path for each in ("common", folder) for path in (_STATIC / each).rglob("*.js")
        )
        files = {path.relative_to(_STATIC).as_posix(): path.read_bytes() for path in paths}
        self._prefix = f"{parent_path}/modules"
        root = f"{self._prefix}/{hashlib.sha256(repr(files).encode()).hexdigest()[:10]}"
        self._content = {f"{root}/{name}": content for name, content in files.items()}
        self.urls, self.main = list(self._content), f"{root}/{folder}/main.js"

    def route(self) -> Route:
        async def serve(request: Request) -> Response:
            if (content := self._content.get(request.scope["path"])) is None:
                return PlainTextResponse("There is no such module. Reload the page.", 404)
            return Response(content, 200, _CACHE_FOR_GOOD, "text/javascript")

        return Route(f"{self._prefix}/{{name:path}}", serve)


DESK_MODULES = Modules("desk")


class PreloadDeskModules:
    """Middleware that has the browser fetch them while Streamlit starts, rather than after it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._links = ", ".join(f"<{url}>; rel=modulepreload" for url in DESK_MODULES.urls)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_links(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Link", self._links)
            await send(message)

        await self._app(scope, receive, send_with_links if scope.get("path") == "/" else send)
