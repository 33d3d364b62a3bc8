"""One HTTP exchange: through the user's proxy or to a checked address, with a cap on what comes back.

It uses httpx's transports without its client, which would log each address, password included, and inflate a
compressed reply before its size could be checked.
"""

import ssl
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cached_property
from importlib.metadata import version
from urllib.request import getproxies, proxy_bypass

import anyio
import httpx
import truststore

from .addresses import as_address, host
from .errors import Failure
from .guard import Guard

ROBOT_NAME = "Citewell"
_HEADERS = {
    "user-agent": f"{ROBOT_NAME}/{version('citewell')} (research tool; reads pages for one user; obeys robots.txt)",
    "accept-encoding": "gzip",
}
_TIMEOUTS = {"connect": 10}
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS


class Wire:
    def __init__(self) -> None:
        self._proxies = getproxies()
        self._transports: dict[tuple[str, str], httpx.AsyncHTTPTransport] = {}

    async def aclose(self) -> None:
        with anyio.CancelScope(shield=True):
            for transport in self._transports.values():
                await transport.aclose()

    @asynccontextmanager
    async def exchange(self, request: httpx.Request, guard: Guard | None) -> AsyncIterator[httpx.Response]:
        """The reply, with its body still to be read. Only addresses from the settings go without a guard."""
        request.headers.update(_HEADERS)
        request.extensions["timeout"] = _TIMEOUTS
        try:
            response = await self._send(request, guard)
            response.request = request
            try:
                yield response
            finally:
                with anyio.CancelScope(shield=True):
                    await response.aclose()
        except (httpx.TransportError, ssl.SSLError) as error:
            raise Failure(_in_words(error)) from error

    async def _send(self, request: httpx.Request, guard: Guard | None) -> httpx.Response:
        name = request.url.raw_host.decode().rstrip(".")
        proxy = await self._proxy_for(request.url)
        if guard and proxy:
            await guard.check_for_proxy(name)
        if proxy or not guard:
            return await self._transport(name, proxy).handle_async_request(request)
        *others, last = [_pinned(request, str(address), name) for address in await guard.addresses(name)][:3]
        for attempt in others:
            try:
                return await self._transport(name).handle_async_request(attempt)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
        return await self._transport(name).handle_async_request(last)

    async def _proxy_for(self, url: httpx.URL) -> str:
        proxy = self._proxies.get(url.scheme) or self._proxies.get("all")
        address = as_address(url.host)
        if not proxy or url.host == "localhost" or (address and address.is_loopback):
            return ""
        # On macOS and Windows this may look the name up.
        if await anyio.to_thread.run_sync(proxy_bypass, url.netloc.decode(), abandon_on_cancel=True):
            return ""
        return proxy if "://" in proxy else f"http://{proxy}"

    def _transport(self, name: str, proxy: str = "") -> httpx.AsyncHTTPTransport:
        """One for each host, so that a connection certified for one name is not reused for another at its address."""
        if (name, proxy) not in self._transports:
            try:
                self._transports[name, proxy] = httpx.AsyncHTTPTransport(verify=self._tls, proxy=proxy or None)
            except (ImportError, ValueError, httpx.InvalidURL):
                raise Failure("the proxy setting is unusable; set HTTPS_PROXY to an http:// address") from None
        return self._transports[name, proxy]

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def parsed(address: str, base: httpx.URL | None = None) -> httpx.URL | None:
    """None unless it is a well-formed `http` or `https` address."""
    with suppress(httpx.InvalidURL, ValueError):
        url = base.join(address.strip()) if base else httpx.URL(address.strip())
        if host(str(url)) and url.host:
            return url
    return None


async def first_bytes(response: httpx.Response, limit: int) -> bytes:
    """The decompressed body, or its first `limit` bytes."""
    coding = response.headers.get("content-encoding", "").lower()
    if coding in ("br", "zstd", "compress"):
        raise Failure(f"the reply is compressed as {coding}, which was not asked for")
    compressed = "gzip" in coding or "deflate" in coding
    inflater = zlib.decompressobj(_GZIP_OR_ZLIB)
    body = bytearray()
    async for chunk in response.aiter_raw():
        if not compressed:
            body += chunk
        while compressed and chunk and len(body) < limit:
            if inflater.eof:  # gzip streams may follow one another
                inflater = zlib.decompressobj(_GZIP_OR_ZLIB)
            try:
                body += inflater.decompress(chunk, limit - len(body))
            except zlib.error as error:
                raise Failure("the reply's compression is damaged") from error
            chunk = inflater.unused_data.lstrip()
        if len(body) >= limit:
            return bytes(body[:limit])
    if compressed and body and not inflater.eof:
        raise Failure("the reply was cut short")
    return bytes(body)


async def whole_body(response: httpx.Response, limit: int) -> bytes:
    declared = response.headers.get("content-length", "")
    if not (declared.isdecimal() and int(declared) > limit):
        body = await first_bytes(response, limit + 1)
        if len(body) <= limit:
            return body
    raise Failure(f"the reply is larger than {limit // 1_000_000} MB")


def status_of(response: httpx.Response) -> str:
    return f"HTTP {response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}".strip()


def _pinned(request: httpx.Request, address: str, name: str) -> httpx.Request:
    extensions = {**request.extensions, "sni_hostname": name}
    return httpx.Request("GET", request.url.copy_with(host=address), headers=request.headers, extensions=extensions)


def _in_words(error: Exception) -> str:
    if isinstance(error, httpx.ProxyError):
        return f"the proxy refused the request ({error})"
    if isinstance(error, httpx.TimeoutException):
        return "the connection timed out"
    if isinstance(error, httpx.ConnectError):
        return f"could not connect ({error})"
    return "the reply was cut short or malformed"
