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
from .evidence.assertions import assertions, clauses
from .evidence.chain import LOCAL_SCHEME, Passage, Source
from .evidence.passages import passages
from .evidence.spelling import squeezed
from .evidence.verdicts import Judged, Place, among, closest, is_far_closer, nearest_in
from .kms.copytext import as_text
from .kms.front import FrontMatter
from .research.local import LocalDocuments

MAX_DRAFT_CHARS = 300_000
_HITS = 8
_KEPT_CHARS = 25_000_000
"""Of documents that were read, since a long draft returns to the same ones again and again."""
_QUERY_CHARS = 2000
_MOST_NAMED = 5
_SHORTEST_NAME = 12
_LAW_NAME = re.compile(
    r"(?:พระราช(?:บัญญัติ|กำหนด)|ประมวล|ข้อบังคับ) ?[ก-๎]{5,60}"
    r"|(?:[A-Z]\w{1,20} ){1,5}(?:Act|Code|Rules|Agreement)\b"
)


@dataclass
class DraftChecker:
    config: Config
    collection: str
    scope: str = ""

    def __post_init__(self) -> None:
        self._library = open_library(self.config, self.collection)
        self._in_kms = self.collection.startswith(KMS_PREFIX)
        # A note is no evidence for a draft; the copies of its sources are.
        self._scope = "sources/" if self._in_kms else self.scope
        self._named: list[str] = []
        self._documents: dict[tuple[str, str], tuple[Source, Sequence[Passage]]] = {}

    def check(self, draft: str) -> Iterator[Judged]:
        if len(draft) > MAX_DRAFT_CHARS:
            raise CitewellError(
                f"The draft has {len(draft):,} characters. Check at most {MAX_DRAFT_CHARS:,} at a time."
            )
        self._named = self._documents_named_in(draft)
        for said in assertions(FrontMatter(draft).body):
            if said.is_frame:
                yield Judged(said.text, "own", "is a title, date or signature, and was not checked")
                continue
            # Neighbouring clauses on one passage are judged together, so that a figure stays with its condition.
            parts = clauses(said.text)
            groups = groupby(parts, key=lambda part: closest(part, self._candidates(part)) if len(parts) > 1 else None)
            for text in (" ".join(group) for _, group in groups):
                yield self._judged(text, said.context)

    def skipped(self) -> list[str]:
        """The files that could not be read, and so could not bear anything out."""
        return [document.source for document in self._library.documents(scope=self._scope)[0] if document.reason]

    def _judged(self, text: str, context: str) -> Judged:
        """Other laws often have the same rule with another figure, so the ones that the draft names decide."""
        asked = f"{context} {text}"
        named = [place for name in self._named for place in self._candidates(asked, name)]
        judged = among(text, named, context)
        if not judged.failed:
            return judged
        # A draft that names one law may go on to another without naming it.
        others = self._candidates(asked)
        is_from_another = judged.verdict == "not_found" or is_far_closer(text, others, than=named)
        return among(text, others, context) if is_from_another else judged

    def _documents_named_in(self, draft: str) -> list[str]:
        draft = draft.replace("พ.ร.บ.", "พระราชบัญญัติ")
        wording, names = squeezed(draft), list(dict.fromkeys(_LAW_NAME.findall(draft)))[:_MOST_NAMED]
        found = (found for name in names for found in self._library.documents_for(name, scope=self._scope, limit=3))
        return [
            name for collection, name in dict.fromkeys(found) if _is_named(self._document(collection, name)[0], wording)
        ]

    def _candidates(self, sentence: str, scope: str = "") -> list[Place]:
        found = self._library.search([sentence[:_QUERY_CHARS]], count=_HITS, chars=300, scope=scope or self._scope).hits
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


def _is_named(source: Source, wording: str) -> bool:
    name = squeezed(re.sub(r"(?:พ\.ศ\. ?|B\.E\. ?)?\d{4}$", "", source.title))
    return len(name) > _SHORTEST_NAME and name in wording
