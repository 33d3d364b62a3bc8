"""Who may talk to Citewell over HTTP: the bearer of the token, and no other web page."""

import hmac
import socket
from collections.abc import Container
from dataclasses import dataclass
from urllib.parse import urlsplit

import uvicorn
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ..corpus.errors import CitewellError
from ..engine.web.loopback import is_loopback


@dataclass(frozen=True)
class Guard:
    """ASGI middleware."""

    app: ASGIApp
    token: str
    hosts: Container[str] = ()
    """The names that it goes by, besides its own address and those of loopback."""
    open_paths: Container[str] = ()
    """Served without the token. They must hold no data."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] != "lifespan" else None
        await (refusal or self.app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        scheme, _, token = headers.get("authorization", "").partition(" ")
        bears_token = scheme.lower() == "bearer" and hmac.compare_digest(token.strip().encode(), self.token.encode())
        if self.token and not bears_token and scope["path"] not in self.open_paths:
            return PlainTextResponse(
                "Send the token as 'Authorization: Bearer …'.", 401, {"www-authenticate": "Bearer"}
            )
        # A page can point its own name at this machine, but it cannot hide that name.
        authority = headers.get("host", "").lower()
        name = _host_name(f"//{authority}")
        if not (is_loopback(name) or name in self.hosts or name == scope["server"][0]):
            return PlainTextResponse("This server does not go by that name. Add it with --allow-host.", 421)
        if (origin := headers.get("origin")) is not None and origin.lower().partition("://")[2] != authority:
            return PlainTextResponse("Requests from other web pages are refused.", 403)
        return None


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes a free one."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise CitewellError(
            f"Cannot listen on {host} port {port}: {error}. Choose another --host or --port."
        ) from error


def serve_on(listener: socket.socket, app: Guard) -> None:
    # Without this, a reply sent in two parts waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=1)).run([listener])


def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
