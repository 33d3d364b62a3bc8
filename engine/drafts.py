"""Check any draft against a collection of documents."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from ..corpus.errors import CitewellError
from ..corpus.excerpts import Hit
from .config import Config
from .documents import KMS_PREFIX, open_library
from .evidence.chain import LOCAL_SCHEME, Passage, Source
from .evidence.draft import Line, cells, leads_in, lines
from .evidence.figures import figures
from .evidence.markup import plain
from .evidence.passages import passages
from .evidence.sentences import sentences
from .evidence.verdicts import Judged, Place, among, nearest_in
from .kms.copytext import as_text
from .kms.front import FrontMatter
from .research.local import LocalDocuments

MAX_DRAFT_CHARS = 300_000
_HITS = 5
_KEPT_CHARS = 25_000_000
"""Of documents that were read, since a long draft returns to the same ones again and again."""
_QUERY_CHARS = 2000
_SHORTEST_THAI_STATEMENT = 60
_THAI_PAUSE = re.compile(r"(?<=[ก-๎]) (?=[ก-ไ])(?!และ|หรือ|แต่|ซึ่ง|โดย|ให้|เว้นแต่|ต้อง|จะ|มีสิทธิ|ได้|ไม่)")


@dataclass
class DraftChecker:
    config: Config
    collection: str

    def __post_init__(self) -> None:
        self._library = open_library(self.config, self.collection)
        self._in_kms = self.collection.startswith(KMS_PREFIX)
        self._documents: dict[tuple[str, str], tuple[Source, Sequence[Passage]]] = {}

    def check(self, draft: str) -> Iterator[Judged]:
        if len(draft) > MAX_DRAFT_CHARS:
            raise CitewellError(
                f"The draft has {len(draft):,} characters. Check at most {MAX_DRAFT_CHARS:,} at a time."
            )
        context = ""
        for line in lines(FrontMatter(draft).body):
            text = plain(cells(line.text).text if line.kind in ("row", "table_head") else line.text)
            context = context if line.kind in ("item", "row") else ""
            for sentence in self._statements(line, text):
                yield among(sentence, self._candidates(f"{context} {sentence}"), context)
            if line.kind == "table_head" or (line.kind == "paragraph" and leads_in(text)):
                context = sentences(text)[-1] if line.kind == "paragraph" else text

    def _statements(self, line: Line, text: str) -> list[str]:
        if line.kind == "table_head" or not re.search(r"\w", text):
            return []
        if line.kind == "heading":
            return [text] if any(figure.unit for figure in figures(text)) else []
        return [text] if line.kind == "row" else [part for whole in sentences(text) for part in self._parts(whole)]

    def _parts(self, sentence: str) -> list[str]:
        """Thai marks no sentence end, so it is cut where it moves on to another passage."""
        pieces = [""]
        for piece in _THAI_PAUSE.split(sentence):
            short = min(len(pieces[-1]), 2 * len(piece)) < _SHORTEST_THAI_STATEMENT
            pieces[-1:] = [f"{pieces[-1]} {piece}".strip()] if short else [pieces[-1], piece]
        if len(pieces) == 1:
            return pieces
        return [" ".join(group) for _, group in groupby(pieces, key=lambda piece: self._candidates(piece)[:1])]

    def _candidates(self, sentence: str) -> list[Place]:
        # A note is no evidence for a draft; the copies of its sources are.
        scope = "sources/" if self._in_kms else ""
        found = self._library.search([sentence[:_QUERY_CHARS]], count=_HITS, chars=300, scope=scope).hits
        return list(dict.fromkeys(place for hit in found for place in self._under(hit)))

    def _document(self, collection: str, name: str) -> tuple[Source, Sequence[Passage]]:
        if not (document := self._documents.pop((collection, name), None)):
            while sum(len(source.text) for source, _ in self._documents.values()) > _KEPT_CHARS:
                del self._documents[next(iter(self._documents))]
            source = self._read(collection, name)
            document = source, passages(source.text)
        self._documents[collection, name] = document  # The one last used goes to the end.
        return document

    def _read(self, collection: str, name: str) -> Source:
        source = LocalDocuments(self.config).read(f"{LOCAL_SCHEME}{collection}/{name}")
        if not self._in_kms:
            return source
        front = FrontMatter(source.text)
        return Source(front.text("url") or source.url, front.text("title"), as_text(front.body))

    def _under(self, hit: Hit) -> list[Place]:
        """The passages that the excerpt touches."""
        source, found = self._document(hit.collection, hit.source)
        if self._in_kms:
            return nearest_in(source, hit.excerpt)[:2]
        first = max(bisect_right(found, hit.line, key=lambda passage: passage.line) - 1, 0)
        end = bisect_right(found, hit.line + hit.excerpt.count("\n"), key=lambda passage: passage.line)
        # One long line can hold several passages.
        while first and found[first - 1].line == found[first].line:
            first -= 1
        return [(source, passage) for passage in found[first:end]]
