"""Checks on what a job is asked to do, made before it is queued."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from ...corpus.errors import CitewellError

MAX_QUERY_CHARS = 2000
MAX_URLS = 50
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600}


def checked_query(query: str) -> str:
    query = " ".join(query.encode(errors="replace").decode().split())
    if not any(character.isalnum() for character in query):
        raise CitewellError("The query is empty. Say what to research, such as 'overtime pay under Thai law'.")
    if len(query) > MAX_QUERY_CHARS:
        raise CitewellError(f"The query has {len(query):,} characters. Shorten it to {MAX_QUERY_CHARS:,} or fewer.")
    return query


def checked_urls(urls: Sequence[str]) -> tuple[str, ...]:
    if len(urls) > MAX_URLS:
        raise CitewellError(f"urls has {len(urls)} addresses. Give at most {MAX_URLS}, and the rest in a second run.")
    for url in urls:
        try:
            parts = urlsplit(url.strip())
        except ValueError as error:
            raise CitewellError(f"{url!r} in urls is not an address: {error}.") from error
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise CitewellError(f"{url!r} in urls must start with http:// or https:// and name a host.")
        if parts.password:
            raise CitewellError(f"An address at {parts.hostname} holds a password, which would be stored. Remove it.")
    return tuple(url.strip() for url in urls)


def checked_lang(lang: str, query: str) -> str:
    from ...corpus.words import language

    if lang.lower() == "query":
        return language(query)
    if not (code := re.fullmatch(r"([a-z]{2,3})([-_]\w{2,8})?", lang.lower())):
        raise CitewellError(f"lang={lang!r} is not a language code. Use 'query', or a code such as 'th' or 'en'.")
    return code[1]


def budget_seconds(budget: str) -> float:
    parts = re.fullmatch(r"(\d{1,6}(?:\.\d+)?) ?([smh])", budget.strip().lower())
    if not parts or not float(parts[1]):
        raise CitewellError(f"budget_time={budget!r} is not a length of time. Write it like 90s, 25m or 1h.")
    return float(parts[1]) * _UNIT_SECONDS[parts[2]]
