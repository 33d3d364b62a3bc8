"""The index of a knowledge base, and one note with its neighbours."""

from collections import defaultdict, deque
from collections.abc import Sequence
from datetime import date
from typing import Any

from ...engine.kms.base import KnowledgeBase
from ...engine.kms.changes import NoteInfo
from ...engine.kms.front import FrontMatter
from ...engine.kms.names import folded
from ...engine.kms.records import digest
from ...engine.kms.statements import Statement
from ...engine.kms.syntax import citations
from .markdown import CITE, nodes_of

PAGE_NOTES = 100


def index(base: KnowledgeBase, offset: int) -> dict[str, Any]:
    """Topic pages first, and the newest first."""
    notes = base.notes()
    notes.sort(key=lambda each: (each.kind != "moc", -(each.updated or date.min).toordinal(), each.title.casefold()))
    return {"notes": [card(each) for each in notes[offset : offset + PAGE_NOTES]], "total": len(notes)}


def note(base: KnowledgeBase, slug: str) -> dict[str, Any]:
    info = base.note(slug)
    notes = {folded(each.slug): each for each in base.notes()}
    front = FrontMatter(_with_sentence_keys(base.read(info.slug), base.statements(info.slug)))
    body = nodes_of(front.body, lambda name: found.slug if (found := notes.get(folded(name))) else None)
    titled = body and isinstance(body[0], dict) and body[0]["tag"] == "h1"
    links, backlinks = (
        [{"slug": found.slug, "title": found.title} for each in slugs if (found := notes.get(folded(each)))]
        for slugs in (base.links(info.slug), base.backlinks(info.slug))
    )
    return card(info) | {"body": body[1:] if titled else body, "links": links, "backlinks": backlinks}


def card(info: NoteInfo) -> dict[str, Any]:
    shown = {name: getattr(info, name) for name in ("slug", "title", "kind", "abstract", "lang", "private")}
    return shown | {"updated": info.updated and info.updated.isoformat()}


def sentence_key(said: Statement) -> str:
    """Not its position, or a click on a page that has since changed would show another sentence's passage."""
    return digest(ascii((said.text, said.context, said.role, said.numbers, [claim.id for claim in said.claims])))[:16]


def _with_sentence_keys(page: str, statements: Sequence[Statement]) -> str:
    """Point each citation at the sentence that it stands in."""
    starting: dict[int, list[Statement]] = defaultdict(list)
    for said in statements:
        starting[said.line] += [said] * said.marks
    waiting: deque[Statement] = deque()
    pieces = []
    for number, line in enumerate(page.split("\n"), 1):
        waiting += starting[number]
        done = 0
        for cited in citations(line):
            if waiting and int(cited["number"]) in waiting[0].numbers:
                pieces += [line[done : cited.start("target")], CITE, sentence_key(waiting.popleft())]
                done = cited.end("target")
        pieces += [line[done:], "\n"]
    return "".join(pieces)
