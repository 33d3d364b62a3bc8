"""What each search service takes and gives. Asking, waiting and retrying are in `search`."""

import re
from abc import ABC, abstractmethod
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar
from urllib.parse import quote, urlsplit

import httpx

from ..config import WebConfig
from .addresses import host
from .errors import Failure
from .pace import Pace
from .results import Result
from .wire import parsed

_RESULTS = 20
# In order: Japanese is also written in Han, and questions in any of them are full of English terms.
_SCRIPTS = {
    "th": "[ก-ฮ]",
    "lo": "[ກ-ຮ]",
    "ja": "[ぁ-ヿ]",
    "ko": "[가-힣]",
    "zh": "[一-鿿]",
    "ru": "[а-я]",
    "ar": "[ء-ي]",
}
_GET_A_KEY = "set TAVILY_API_KEY, BRAVE_API_KEY or SEARXNG_URL"
KEYLESS_HINT = (
    "No search backend is set, so this run uses Wikipedia and Tavily's keyless mode, which is meant for trying out "
    f"and has low limits. For dependable results, {_GET_A_KEY}."
)


class Refused(Failure):
    """Asking again in this run would get the same answer. The message holds the repair."""


class Backend(ABC):
    name: ClassVar[str]
    address_setting: ClassVar[str]

    def __init__(self, base_url: str, pace: Pace, key: str = "") -> None:
        self.base_url, self.pace, self.key = base_url.strip(), pace, key.strip()

    @property
    def place(self) -> str:
        """Its name and address, without any password."""
        address = urlsplit(self.base_url).netloc.rpartition("@")[2] if host(self.base_url) else ""
        return f"{self.name} at {address}" if address else self.name

    @property
    def advice(self) -> str:
        return f"Check the connection and {self.address_setting}, try again later, or {_GET_A_KEY} for another backend"

    def wordings(self, query: str, fresh: bool) -> list[str]:
        """What to ask, within the service's limits; each is tried only if the one before found nothing."""
        return [_clipped(query, 400)]

    @abstractmethod
    def request(self, query: str, fresh: bool) -> httpx.Request: ...

    @abstractmethod
    def results(self, reply: Any, query: str, fresh: bool) -> list[Result]: ...

    def inspect(self, response: httpx.Response, reply: Any) -> float | None:
        """Raises `Refused` for the service's own refusals. Returns the wait it asks for, in seconds, if any."""
        return None

    def _endpoint(self, path: str, base_url: str = "") -> httpx.URL:
        base_url = base_url or self.base_url
        url = parsed(base_url)
        if url is None:
            raise Refused(f"{self.address_setting} is not an http or https address. Write it like https://example.org")
        return url.copy_with(path=url.path.rstrip("/").removesuffix(path) + path)

    def _key(self, setting: str) -> str:
        if not re.fullmatch("[!-~]+", self.key):
            raise Refused(f"{setting} holds a space or a character that no key has. Copy the key again")
        return self.key

    def _request(self, method: str, url: httpx.URL, headers: dict[str, str], json: Any = None) -> httpx.Request:
        login = b64encode(f"{url.username}:{url.password}".encode()).decode()
        headers = (
            {"accept": "application/json"} | ({"authorization": f"Basic {login}"} if url.userinfo else {}) | headers
        )
        return httpx.Request(method, url.copy_with(userinfo=b""), headers=headers, json=json)


class SearXNG(Backend):
    name = "SearXNG"
    address_setting = "SEARXNG_URL"

    @property
    def advice(self) -> str:
        return (
            "Check that SEARXNG_URL is right, that it is running, and that its engines and limiter let searches through"
        )

    def request(self, query: str, fresh: bool) -> httpx.Request:
        # A word that begins with one of these would choose an engine, a language or a timeout.
        params = {"q": re.sub(r"(?<!\S)[!:<]+", "", query), "format": "json"} | (
            {"time_range": "year"} if fresh else {}
        )
        return self._request("GET", self._endpoint("/search").copy_merge_params(params), {})

    def inspect(self, response: httpx.Response, reply: Any) -> None:
        if response.status_code == 403:
            raise Refused("it refuses JSON (HTTP 403). Add json to search.formats in its settings.yml")
        if response.status_code == 401:
            raise Refused("it wants a login (HTTP 401). Put the right user and password in SEARXNG_URL")

    def results(self, reply: Any, query: str, fresh: bool) -> list[Result]:
        if not reply["results"] and (silent := reply.get("unresponsive_engines")):
            raise Failure(f"its engines did not answer ({', '.join(f'{name}: {why}' for name, why, *_ in silent)})")
        return _links(reply["results"])


class Tavily(Backend):
    name = "Tavily"
    address_setting = "TAVILY_BASE_URL"

    def request(self, query: str, fresh: bool) -> httpx.Request:
        body = {"query": query, "search_depth": "basic", "max_results": _RESULTS}
        if self.key:
            headers = {"authorization": f"Bearer {self._key('TAVILY_API_KEY')}"}
        else:
            headers = {"x-tavily-access-mode": "keyless"}
        return self._request(
            "POST", self._endpoint("/search"), headers, body | ({"time_range": "year"} if fresh else {})
        )

    def inspect(self, response: httpx.Response, reply: Any) -> float | None:
        status = response.status_code
        wait = _dig(reply, "error", "retry_after_seconds")
        if isinstance(wait, int | float):
            return wait
        if status in (401, 403, 432, 433) and not self.key:
            raise Refused(f"its keyless mode refused the search (HTTP {status}). To go on, {_GET_A_KEY}")
        if status in (401, 403):
            raise Refused(f"it rejected the key (HTTP {status}). Check TAVILY_API_KEY")
        if status in (432, 433):
            raise Refused(f"the quota is spent (HTTP {status}). Raise the limit of the plan behind TAVILY_API_KEY")
        return None

    def results(self, reply: Any, query: str, fresh: bool) -> list[Result]:
        return _links(reply["results"])


class Brave(Backend):
    name = "Brave"
    address_setting = "BRAVE_BASE_URL"

    def wordings(self, query: str, fresh: bool) -> list[str]:
        return [_clipped(" ".join(query.split()[:50]), 400)]

    def request(self, query: str, fresh: bool) -> httpx.Request:
        params = {"q": query, "count": _RESULTS, "text_decorations": "false"} | ({"freshness": "py"} if fresh else {})
        url = self._endpoint("/res/v1/web/search").copy_merge_params(params)
        return self._request("GET", url, {"x-subscription-token": self._key("BRAVE_API_KEY")})

    def inspect(self, response: httpx.Response, reply: Any) -> float | None:
        code = _dig(reply, "error", "code")
        if code == "SUBSCRIPTION_TOKEN_INVALID" or response.status_code in (401, 403):
            raise Refused(f"it rejected the key (HTTP {response.status_code}). Check BRAVE_API_KEY")
        if code == "QUOTA_LIMITED" or response.status_code == 402:
            raise Refused("the quota is spent. Raise the limit of the plan behind BRAVE_API_KEY")
        # The header lists the plan's limit a second, then its limit a month.
        if per_second := re.match(r"[1-9]\d{0,5}", response.headers.get("x-ratelimit-limit", "")):
            self.pace.interval_seconds = 1 / int(per_second[0])
        return None

    def results(self, reply: Any, query: str, fresh: bool) -> list[Result]:
        # With nothing found, the reply has no `web` part.
        return [] if "web" not in reply and reply["type"] == "search" else _links(reply["web"]["results"])


class Wikipedia(Backend):
    name = "Wikipedia"
    address_setting = "WIKIPEDIA_BASE_URL"

    def wordings(self, query: str, fresh: bool) -> list[str]:
        """It wants every word in the article, which few whole questions meet; any word is the second try."""
        words = re.sub(r'["*?~:\\]|(?<!\S)[-!]+', " ", query).split()
        # A search for the latest is mostly for words such as the year, which alone would match anything.
        joints = (" ",) if fresh else (" ", " OR ")
        wordings = (_clipped(joint.join(words), 300).removesuffix(" OR") for joint in joints)
        return [wording for wording in dict.fromkeys(wordings) if wording]

    def request(self, query: str, fresh: bool) -> httpx.Request:
        params = {"action": "query", "list": "search", "srsearch": query, "srlimit": 5, "srprop": "timestamp"}
        url = self._endpoint("/w/api.php", self._site(query)).copy_merge_params(params | {"format": "json"})
        return self._request("GET", url, {})

    def results(self, reply: Any, query: str, fresh: bool) -> list[Result]:
        if "error" in reply:
            raise Failure(f"it answered {reply['error']['code']}")
        # Fresh, for an encyclopedia, is edited within the year.
        since = (datetime.now(UTC) - timedelta(days=365)).isoformat()
        titles = [hit["title"] for hit in reply["query"]["search"] if not fresh or hit.get("timestamp", since) >= since]
        articles = self._endpoint("/wiki/", self._site(query)).copy_with(userinfo=b"", query=None)
        return [Result(f"{articles}{quote(title.replace(' ', '_'), safe='/:(),')}", title) for title in titles]

    def _site(self, query: str) -> str:
        language = next((code for code, script in _SCRIPTS.items() if re.search(script, query)), "en")
        return self.base_url or f"https://{language}.wikipedia.org"


def configured(config: WebConfig) -> list[Backend]:
    backends: list[Backend] = []
    if config.searxng_url:
        backends.append(SearXNG(config.searxng_url, Pace(at_once=6)))
    if config.tavily_key:
        backends.append(_tavily(config))
    if config.brave_key:
        # One a second is the slowest plan; the first reply tells the real limit.
        pace = Pace(at_once=4, interval_seconds=1)
        backends.append(Brave(config.brave_base_url or "https://api.search.brave.com", pace, config.brave_key))
    return backends


def keyless(config: WebConfig) -> list[Backend]:
    return [_tavily(config), Wikipedia(config.wikipedia_base_url, Pace(at_once=3))]


def _tavily(config: WebConfig) -> Tavily:
    pace = Pace(at_once=5 if config.tavily_key else 2)
    return Tavily(config.tavily_base_url or "https://api.tavily.com", pace, config.tavily_key)


def _links(hits: Any) -> list[Result]:
    links = (Result(str(hit.get("url", "")).strip(), " ".join(str(hit.get("title") or "").split())) for hit in hits)
    return [link for link in links if host(link.url)]


def _clipped(query: str, limit: int) -> str:
    if len(query) < limit:
        return query
    head = query[: limit - 1]
    return head.rpartition(" ")[0] if " " in head[limit // 2 :] else head


def _dig(reply: Any, *keys: str) -> Any:
    for key in keys:
        reply = reply.get(key) if isinstance(reply, dict) else None
    return reply
