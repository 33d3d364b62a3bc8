"""Step 4: digests become checked claims. Each page goes from address to claims by itself, waiting for no other."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from typing import Literal

import anyio
from anyio.abc import TaskGroup

from ..evidence.chain import Claim, Source
from ..evidence.dates import dates_in
from ..evidence.quotes import in_own_words, verify
from ..workers.interface import Digest, Findings, WorkerFailed
from .digests import Digests
from .journal import WITHHELD, Journal
from .pages import Reader, key_of

_REPLACEMENTS = 3


@dataclass
class Visit:
    url: str
    focus: str
    vital: bool = False
    """Writing waits for it."""
    stage: Literal["loading", "digesting", "done"] = "loading"
    source: Source | None = None
    claims: list[Claim] = field(default_factory=list)
    entities: list[str] = field(default_factory=list)
    scope: anyio.CancelScope = field(default_factory=anyio.CancelScope)


@dataclass
class Harvest:
    reader: Reader
    digests: Digests
    journal: Journal
    tasks: TaskGroup
    visits: list[Visit] = field(default_factory=list)
    failure: WorkerFailed | None = None
    undigested: int = 0

    @property
    def is_done(self) -> bool:
        return all(visit.stage == "done" for visit in self.visits)

    def visit(self, visit: Visit, spares: Iterator[tuple[str, str]] | None = None) -> Visit:
        """If its page cannot be read, the next of `spares` takes its place."""
        self.visits.append(visit)
        self.tasks.start_soon(_within, visit, partial(self._visit, visit, islice(spares or (), _REPLACEMENTS)))
        return visit

    def deepen(self, urls: Sequence[str], focus: str) -> Visit | None:
        """Digest again the first of these that is read already and has more to say on `focus`."""
        read = {key_of(visit.url): visit.source for visit in self.visits if visit.source}
        for source in filter(None, (read.get(key_of(url)) for url in urls)):
            if self.digests.reserve(source, focus):
                visit = Visit(source.url, focus, stage="digesting", source=source)
                self.visits.append(visit)
                self.tasks.start_soon(_within, visit, partial(self._digest, visit, source, again=True))
                return visit
        return None

    def findings(self, searches: Sequence[str] = (), *, public: bool = False) -> Findings:
        visits = [visit for visit in self.visits if visit.source and not (public and visit.source.private)]
        sources = {visit.url: visit.source for visit in reversed(visits) if visit.source}
        request = self.journal.job.request
        return Findings(
            request.query,
            request.lang,
            [sources[url] for url in dict.fromkeys(visit.url for visit in visits)],
            list({claim.id: claim for visit in visits for claim in visit.claims}.values()),
            list(dict.fromkeys(entity for visit in visits for entity in visit.entities)),
            searches,
        )

    def give_up(self) -> None:
        for visit in self.visits:
            if visit.stage != "done":
                self.journal.unread.setdefault(visit.url, f"still {visit.stage} when writing began")
                self._miss(visit)
                visit.stage = "done"
                visit.scope.cancel()

    def _miss(self, visit: Visit) -> None:
        self.undigested += visit.stage == "digesting"
        if visit.vital and visit.url in self.journal.unread:
            self.journal.warn(f"An important source was not read: {visit.url} ({self.journal.unread[visit.url]}).")

    async def _visit(self, visit: Visit, spares: Iterator[tuple[str, str]]) -> None:
        for url, focus in chain([(visit.url, visit.focus)], spares):
            visit.url, visit.focus = url, focus
            source = visit.source or await self.reader.read(url)
            if source and self.reader.is_new(source):
                visit.source, visit.stage = source, "digesting"
                self.journal.read.append(source)
                await self._digest(visit, source, again=False)
                return
            self._miss(visit)
            visit.source, visit.vital = None, False
        visit.stage = "done"

    async def _digest(self, visit: Visit, source: Source, *, again: bool) -> None:
        try:
            with self.journal.timed(f"digest {source.url}"):
                if again:
                    self._check(visit, source, await self.digests.another(source, visit.focus))
                else:
                    for digest in await self.digests.first(source, visit.focus):
                        self._check(visit, source, digest)
        except WorkerFailed as failure:
            self.failure, self.undigested = failure, self.undigested + 1
            self.journal.unread[source.url] = f"not digested: {failure}"
            self.journal.warn(f"A digest failed: {failure}")
            self.journal.step(f"digest {source.url} failed: {failure}")
        visit.stage = "done"

    def _check(self, visit: Visit, source: Source, digest: Digest) -> None:
        # A worker's word is not enough for a date: the page has to state it.
        if digest.published and not source.published and digest.published in dates_in(source.text[:2000]):
            visit.source = source = replace(source, published=digest.published)
        visit.entities += digest.entities
        kept = len(visit.claims)
        for said in digest.assertions:
            result = verify(said.text, said.quote, source, said.entities, said.confidence)
            if isinstance(result, Claim):
                visit.claims.append(result)
            else:
                self.journal.dropped.append((source.url, WITHHELD if source.private else result))
                visit.claims += filter(None, [in_own_words(said.text, said.quote, source, said.entities)])
        if digest.assertions and len(visit.claims) == kept:
            self.digests.forget(source, digest)


async def _within(visit: Visit, work: Callable[[], Awaitable[None]]) -> None:
    with visit.scope:
        await work()
