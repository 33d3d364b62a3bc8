"""Fetches a page as a well-mannered robot, checking every address on the way."""

import math
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import anyio
import httpx
from protego import Protego

from ..config import WebConfig
from .addresses import host, is_under
from .errors import Failure
from .guard import Guard
from .pace import Pace, retry_after
from .wire import ROBOT_NAME, Wire, first_bytes, parsed, status_of, whole_body

PAGE_SECONDS = 45
MAX_REDIRECTS = 8
REQUESTS_A_HOST = 4
MAX_PAGE_BYTES = 10_000_000
MAX_PDF_BYTES = 50_000_000
_ROBOTS_SECONDS = 25
_ROBOTS_BYTES = 512_000
_ROBOTS_RETRY_SECONDS = 30
_BUSY = (429, 503)
_ACCEPT = "text/html,application/xhtml+xml,application/pdf;q=0.9,text/plain;q=0.8,*/*;q=0.1"
_MARKUP_TYPES = ("", "text/html", "application/xhtml+xml")
_TEXT_TYPES = ("text/plain", "text/markdown")
_DOWNLOAD_TYPES = ("pdf", "octet-stream", "download")


@dataclass(frozen=True)
class Download:
    url: str
    """Where the redirects ended."""
    content_type: str
    body: bytes = field(repr=False)

    @property
    def is_pdf(self) -> bool:
        return self.body[:1024].lstrip().startswith(b"%PDF-") or _media_type(self.content_type) == "application/pdf"

    @property
    def is_html(self) -> bool:
        return _media_type(self.content_type) in _MARKUP_TYPES


@dataclass
class _Site:
    pace: Pace = field(default_factory=lambda: Pace(REQUESTS_A_HOST))
    robots: Protego | None = None
    robots_lock: anyio.Lock = field(default_factory=anyio.Lock)
    failure: Failure | None = None
    """Why robots.txt could not be had. It stands for a while, so that a dead site is not waited for page by page."""
    failed_at: float = -math.inf


@dataclass
class _Visit:
    """What a chain of redirects has in common."""

    seconds: float
    spent: float = 0
    """On the wire; waiting for a turn does not count."""
    cookies: httpx.Cookies = field(default_factory=httpx.Cookies)


_Reply = tuple[httpx.Response, bytes]


class Fetcher:
    def __init__(self, config: WebConfig, wire: Wire, guard: Guard) -> None:
        self._wire, self._guard = wire, guard
        self._excluded = config.exclude_hosts
        gateway = parsed(f"{config.wikipedia_base_url.rstrip('/')}/wiki/")
        self._articles = gateway and gateway.copy_with(userinfo=b"")
        self._sites: defaultdict[str, _Site] = defaultdict(_Site)

    async def fetch(self, url: str) -> Download:
        """Raises `Failure`."""
        visit = _Visit(PAGE_SECONDS)
        response, body = await self._follow(_target(url), lambda hop: self._get_politely(hop, visit))
        if response.status_code not in (200, 203):
            raise Failure(status_of(response))
        return Download(str(response.url), response.headers.get("content-type", ""), body)

    async def _follow(self, url: httpx.URL, get: Callable[[httpx.URL], Awaitable[_Reply]]) -> _Reply:
        for _ in range(MAX_REDIRECTS + 1):
            if is_under(host(str(url)), self._excluded):
                raise Failure(f"{url.host} is in CITEWELL_EXCLUDE_HOSTS")
            response, body = await get(url)
            if not response.has_redirect_location:
                return response, body
            url = _target(response.headers["location"], base=url)
        raise Failure(f"it redirects more than {MAX_REDIRECTS} times")

    async def _get_politely(self, url: httpx.URL, visit: _Visit) -> _Reply:
        site = self._sites[f"{url.scheme}://{url.netloc.decode()}"]
        if not (await self._robots(site, url)).can_fetch(str(url), ROBOT_NAME):
            raise Failure("the site's robots.txt disallows it")

        async def attempt() -> tuple[_Reply, bool]:
            async with site.pace.turn():
                response, body = await self._get(url, visit, _page_body)
                wait = retry_after(response.headers) if response.status_code in _BUSY else None
                site.pace.hold(wait or 0)
            return (response, body), wait is not None

        reply, come_back = await attempt()
        return (await attempt())[0] if come_back else reply

    async def _robots(self, site: _Site, url: httpx.URL) -> Protego:
        async with site.robots_lock:
            if site.failure and anyio.current_time() < site.failed_at + _ROBOTS_RETRY_SECONDS:
                raise site.failure
            if site.robots is None:
                try:
                    site.robots = await self._read_robots(url.join("/robots.txt"))
                except Failure as failure:
                    site.failure, site.failed_at = failure, anyio.current_time()
                    raise
                site.pace.interval_seconds = site.robots.crawl_delay(ROBOT_NAME) or 0
            return site.robots

    async def _read_robots(self, url: httpx.URL) -> Protego:
        """As RFC 9309 has it: no file allows everything, and a server error allows nothing."""
        visit = _Visit(_ROBOTS_SECONDS)
        response, body = await self._follow(url, lambda hop: self._get(hop, visit, _robots_body))
        if response.is_server_error:
            raise Failure(f"the site's robots.txt could not be read ({status_of(response)})")
        return await anyio.to_thread.run_sync(Protego.parse, body.decode("utf-8-sig", "replace"))

    async def _get(self, url: httpx.URL, visit: _Visit, read: Callable[[httpx.Response], Awaitable[bytes]]) -> _Reply:
        request = httpx.Request("GET", url, headers={"accept": _ACCEPT}, cookies=visit.cookies)
        started = anyio.current_time()
        with anyio.move_on_after(visit.seconds - visit.spent):
            async with self._wire.exchange(request, self._guard_for(url)) as response:
                body = await read(response) if response.is_success else b""
            # httpx takes in a cookie that is not ASCII, and then fails to send it.
            if response.headers.get("set-cookie", "").isascii():
                visit.cookies.extract_cookies(response)
            visit.spent += anyio.current_time() - started
            return response, body
        raise Failure(f"it did not arrive within {visit.seconds:g} s")

    def _guard_for(self, url: httpx.URL) -> Guard | None:
        """A Wikipedia gateway from the settings serves the articles as well as the search."""
        if self._articles and (str(url).startswith(str(self._articles)) or url == self._articles.join("/robots.txt")):
            return None
        return self._guard


def _target(address: str, base: httpx.URL | None = None) -> httpx.URL:
    if url := parsed(address, base):
        return url.copy_with(fragment=None, userinfo=b"")
    raise Failure(f"it {'redirects to something that ' if base else ''}is not a valid http or https address")


async def _page_body(response: httpx.Response) -> bytes:
    kind = _media_type(response.headers.get("content-type", ""))
    if kind.endswith(_DOWNLOAD_TYPES):
        return await whole_body(response, MAX_PDF_BYTES)
    if kind in _MARKUP_TYPES + _TEXT_TYPES:
        return await whole_body(response, MAX_PAGE_BYTES)
    raise Failure(f"it is {kind[:80]}, not a web page, plain text or PDF")


async def _robots_body(response: httpx.Response) -> bytes:
    return await first_bytes(response, _ROBOTS_BYTES)


def _media_type(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()
