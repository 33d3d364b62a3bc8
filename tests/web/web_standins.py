"""Scripted loopback servers, standing in for sites, search services and proxies."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from urllib.parse import parse_qsl, urlsplit

from citewell.engine.config import WebConfig
from citewell.engine.web.client import Web

PROSE = "Overtime on a working day is paid at one and a half times the hourly wage."


@dataclass
class Reply:
    body: object = b""
    """Text, bytes, a dict for JSON, or an iterator of chunks."""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Seen:
    target: str
    headers: Message
    body: bytes
    at: float

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def params(self):
        return dict(parse_qsl(urlsplit(self.target).query))


class StandIn(ThreadingHTTPServer):
    """`routes` maps a path to a reply, to a function of the request, or to a list whose last reply repeats."""

    request_queue_size = 64

    def __init__(self, routes, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.routes, self.seen = routes, []
        self.port = self.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def asked(self, path):
        return [request for request in self.seen if request.path == path]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        request = Seen(self.path, self.headers, body, time.monotonic())
        self.server.seen.append(request)
        reply = self.server.routes.get(request.path, Reply(status=404))
        if isinstance(reply, list):
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        reply = reply(request) if callable(reply) else reply
        self._send(reply if isinstance(reply, Reply) else Reply(reply))

    do_POST = do_GET

    def _send(self, reply):
        body = json.dumps(reply.body) if isinstance(reply.body, dict) else reply.body
        body = body.encode() if isinstance(body, str) else body
        length = {"content-length": len(body)} if isinstance(body, bytes) else {}
        with suppress(OSError):
            self.send_response(reply.status)
            for name, value in ({"content-type": "text/html; charset=utf-8"} | length | reply.headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            for chunk in [body] if isinstance(body, bytes) else body:
                self.wfile.write(chunk)

    def log_message(self, *_):
        pass


async def loopback_names(name):
    """Every name under `.test` is this machine, and there are no others."""
    if not name.endswith(".test"):
        raise OSError("no such name")
    return [ip_address("127.0.0.1")]


def reader(allow_hosts=("127.0.0.1",), resolve=loopback_names, **settings):
    return Web(WebConfig(searxng_url="http://127.0.0.1:1", allow_hosts=allow_hosts, **settings), resolve)


async def read(reply):
    with StandIn({"/page": reply}) as site:
        async with reader() as web:
            return await web.read(f"{site.url}/page")


def pdf_of(*pages, password=None):
    from io import BytesIO

    from pypdf import PdfWriter
    from pypdf.generic import ContentStream, DictionaryObject, NameObject

    def entries(**values):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in values.items()})

    writer = PdfWriter()
    font = entries(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    for text in pages:
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")] = entries(Font=entries(F=font))
        content = ContentStream(None, writer)
        content.set_data(f"BT /F 12 Tf 50 700 Td ({text}) Tj ET".encode())
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(output := BytesIO())
    return output.getvalue()
