"""Stands before every request and socket, and lets in only this machine's own page, by its secret address."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from evenkeel.simcore.files.limits import MAX_FILE_BYTES

LOOPBACK = "127.0.0.1"
MAX_BODY_BYTES = MAX_FILE_BYTES + 10_000
"""An upload has some headings around its file."""
HEADERS = {
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:; frame-ancestors 'self'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


class Guard:
    """The token is the first part of every path. A cookie would also go to each other port of this machine."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self.app, self._token = app, token
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}
        self.ticket = secrets.token_urlsafe()
        """This leads to the address once. A browser is started with it, as other users can read a command line."""

    def _refusal(self, scope: Scope, first: str) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host, length = headers.get("host"), headers.get("content-length", "0")
        if host not in self._hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "The workbench answers only its own page, on this machine."
        if not _same(first, self._token):
            return 403, "Open the address that `evenkeel serve` printed. It is a new one after each start."
        if "transfer-encoding" in headers or not length.isdecimal() or int(length[:20]) > MAX_BODY_BYTES:
            return 413, f"An upload must state its size, and the limit is {MAX_FILE_BYTES:,} bytes."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            for name, value in HEADERS.items() if message["type"] == "http.response.start" else ():
                MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        answer = self.app
        if scope["type"] != "lifespan":
            first = scope["path"].removeprefix("/").partition("/")[0]
            has_ticket = scope["type"] == "http" and _same(first, self.ticket)
            if refusal := self._refusal(scope, self._token if has_ticket else first):
                answer = PlainTextResponse(refusal[1], refusal[0]) if scope["type"] == "http" else WebSocketClose()
            elif has_ticket:
                answer, self.ticket = RedirectResponse(f"/{self._token}/"), secrets.token_urlsafe()
        await answer(scope, receive, send_with_headers)
