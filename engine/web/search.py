"""Asks the search backends, and keeps a failure apart from finding nothing."""

import json
from typing import Any

import anyio
import httpx

from ..config import WebConfig
from .addresses import host, is_under
from .backends import KEYLESS_HINT, Backend, Refused, configured, keyless
from .errors import Failure, SearchFailed
from .pace import retry_after
from .results import Found, Result, interleaved
from .wire import Wire, status_of, whole_body

SEARCH_SECONDS = 20
_STRAGGLER_SECONDS = 8
"""How long the other backends are waited for, once one has found something."""
_ATTEMPTS = 3
_MAX_REPLY_BYTES = 5_000_000


class Search:
    def __init__(self, config: WebConfig, wire: Wire) -> None:
        self._wire = wire
        self._excluded = config.exclude_hosts
        chosen = configured(config)
        self._backends = chosen or keyless(config)
        self.hints = [] if chosen else [KEYLESS_HINT]
        self._refusals: dict[Backend, Refused] = {}

    async def run(self, query: str, fresh: bool) -> Found:
        query = " ".join(query.split())
        if not query:
            raise SearchFailed("The search query is empty. Give some words to search for.")
        answers: dict[Backend, list[Result]] = {}
        failures: dict[Backend, Failure] = {}

        async def ask(backend: Backend) -> None:
            try:
                answers[backend] = await self._ask(backend, query, fresh)
            except Failure as failure:
                failures[backend] = failure
            if answers.get(backend):
                scope.deadline = min(scope.deadline, anyio.current_time() + _STRAGGLER_SECONDS)

        async with anyio.create_task_group() as group:
            scope = group.cancel_scope
            for backend in self._backends:
                group.start_soon(ask, backend)
        too_slow = Failure("it was too slow, and another had answered")
        warnings = [_report(each, failures.get(each, too_slow)) for each in self._backends if each not in answers]
        if not answers:
            raise SearchFailed(" ".join(warnings))
        merged = interleaved(answers.get(backend, ()) for backend in self._backends)
        return Found([result for result in merged if not is_under(host(result.url), self._excluded)], warnings)

    async def _ask(self, backend: Backend, query: str, fresh: bool) -> list[Result]:
        for wording in backend.wordings(query, fresh):
            reply = await self._reply(backend, wording, fresh)
            try:
                if results := backend.results(reply, wording, fresh):
                    return results
            except (AttributeError, LookupError, TypeError, ValueError):
                raise Failure("its reply is not the JSON of a search") from None
        return []

    async def _reply(self, backend: Backend, query: str, fresh: bool) -> Any:
        attempt = 0
        while True:
            attempt += 1
            async with backend.pace.turn():
                if backend in self._refusals:
                    raise self._refusals[backend]
                response, reply = await self._exchange(backend.request(query, fresh))
                try:
                    asked_wait = backend.inspect(response, reply)
                except Refused as refusal:
                    self._refusals[backend] = refusal
                    raise
                if response.is_success:
                    return reply
                wait = retry_after(response.headers)
                wait = asked_wait if wait is None else wait
                limited = response.status_code == 429 or asked_wait is not None
                passing = limited or response.status_code in (502, 503, 504)
                if passing:
                    backend.pace.hold((attempt if limited else attempt / 4) if wait is None else wait)
            if not passing or attempt == _ATTEMPTS:
                raise Failure(
                    f"it {'is rate-limited' if limited else 'answered with an error'} ({status_of(response)})"
                )

    async def _exchange(self, request: httpx.Request) -> tuple[httpx.Response, Any]:
        """Redirects are not followed, since the key would go with them."""
        with anyio.move_on_after(SEARCH_SECONDS):
            async with self._wire.exchange(request, guard=None) as response:
                body = await whole_body(response, _MAX_REPLY_BYTES)
            try:
                return response, json.loads(body)
            except (ValueError, RecursionError):
                return response, None
        raise Failure(f"it did not answer within {SEARCH_SECONDS} s")


def _report(backend: Backend, failure: Failure) -> str:
    """The body of an error reply is never passed on, since it may echo the key."""
    repair = "" if isinstance(failure, Refused) else f" {backend.advice}."
    return f"Search with {backend.place} failed: {failure}.{repair}"
