"""Step 3: sources become digests, which are paid for once."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from ...corpus.words import keywords, terms
from ..evidence.chain import Source
from ..files import keep_newest, write_whole
from ..workers.interface import Digest, Worker

log = logging.getLogger(__name__)

DIGESTS_A_SOURCE = 6
_KEPT_A_SOURCE = 24
_KEPT_SOURCES = 5000
_SAME_READING = 0.5
_COVERED = 0.75


@dataclass(frozen=True)
class Entry:
    query: str
    """The hash of the run's query."""
    seen: frozenset[str]
    """The hashes of the passages that the worker was shown."""
    digest: Digest


_ENTRIES = TypeAdapter(list[Entry])


@dataclass
class Digests:
    worker: Worker
    query: str
    shared_folder: Path
    private_folder: Path
    """For local documents, whose uncited text must stay out of the knowledge base."""
    resuming: bool = False
    _seen: dict[str, set[str]] = field(default_factory=dict)
    _made: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        for folder in (self.shared_folder, self.private_folder):
            keep_newest(folder, _KEPT_SOURCES)

    async def first(self, source: Source, focus: str) -> list[Digest]:
        """Earlier runs' digests, unless they miss what this question asks."""
        stored, query = self._stored(source), _hash(self.query)
        if repeat := [entry for entry in stored if entry.query == query]:
            self._use(source, repeat)
            if not self.resuming:
                self._made[source.sha] = DIGESTS_A_SOURCE
            return [entry.digest for entry in repeat]
        reading = self.worker.reading(source, focus)
        related = [entry for entry in stored if _share_seen(reading, entry.seen) >= _SAME_READING][-DIGESTS_A_SOURCE:]
        if related and _covers([entry.digest for entry in related], focus, reading):
            related = list({entry.digest: replace(entry, query=query) for entry in related}.values())
            self._use(source, related)
            self._store(source, related)
            return [entry.digest for entry in related]
        self._use(source, [self._entry(reading)])
        return [await self.another(source, focus)]

    def has_seen(self, source: Source) -> bool:
        return bool(self._stored(source))

    def reserve(self, source: Source, focus: str) -> bool:
        """Whether a long source has passages on `focus` that no digest has seen. If so, `another` must follow."""
        if source.sha not in self._seen or self._made[source.sha] >= DIGESTS_A_SOURCE:
            return False
        reading = self.worker.reading(source, focus)
        if unseen := _share_seen(reading, self._seen[source.sha]) < _SAME_READING:
            self._use(source, [self._entry(reading)])
        return unseen

    async def another(self, source: Source, focus: str) -> Digest:
        digest = await self.worker.digest(source, focus)
        self._store(source, [replace(self._entry(self.worker.reading(source, focus)), digest=digest)])
        return digest

    def forget(self, source: Source, digest: Digest) -> None:
        """A digest of which no claim passed is a failure, and the next run should try again."""
        self._keep(source, [entry for entry in self._stored(source) if entry.digest != digest])

    def _entry(self, reading: Sequence[str]) -> Entry:
        return Entry(_hash(self.query), frozenset(map(_hash, reading)), Digest())

    def _use(self, source: Source, entries: Sequence[Entry]) -> None:
        self._made[source.sha] += len(entries)
        self._seen.setdefault(source.sha, set()).update(*(entry.seen for entry in entries))

    def _path(self, source: Source) -> Path:
        key = sha256(f"{source.sha}\0{self.worker.name}\0{self.worker.version}".encode()).hexdigest()[:32]
        return (self.private_folder if source.private else self.shared_folder) / f"{key}.json"

    def _stored(self, source: Source) -> list[Entry]:
        try:
            return _ENTRIES.validate_json(self._path(source).read_bytes())
        except FileNotFoundError:
            return []
        except ValidationError:
            log.warning("The cached digest %s is damaged, and is made again.", self._path(source))
            return []

    def _store(self, source: Source, entries: Sequence[Entry]) -> None:
        self._keep(source, [*self._stored(source), *entries][-_KEPT_A_SOURCE:])

    def _keep(self, source: Source, kept: list[Entry]) -> None:
        write_whole(self._path(source), _ENTRIES.dump_json(kept).decode(), private=source.private)


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:10]


def _share_seen(reading: Sequence[str], seen: Iterable[str]) -> float:
    hashes = set(map(_hash, reading))
    return len(hashes.intersection(seen)) / len(hashes) if hashes else 1.0


def _covers(digests: Sequence[Digest], focus: str, reading: Sequence[str]) -> bool:
    """Whether the claims use most of the question's words that the page itself has."""
    asked = set(keywords(focus)).intersection(terms("\n".join(reading)))
    said = terms("\n".join(assertion.text for digest in digests for assertion in digest.assertions))
    return len(asked.intersection(said)) >= _COVERED * len(asked)
