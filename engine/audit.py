"""Audit a knowledge base, offline and without a model."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

from .evidence.chain import Claim, Source
from .evidence.repeating import repeats
from .evidence.verdicts import Judged, against, among, nearest_in
from .kms.base import KnowledgeBase
from .kms.errors import KmsError
from .kms.statements import Statement

_Copy = Callable[[int], Source]


def audit(base: KnowledgeBase) -> Iterator[Judged]:
    damage = base.damaged_sources()
    damaged = {found.number: found for found in damage}
    for found in damage:
        yield Judged(f"Source {found.number}: {found.url}", "mismatch", found.reason, note=found.path)
    copy = lru_cache(maxsize=64)(base.source)
    for note in base.notes():
        for said in base.statements(note.slug):
            if said.role in ("label", "notice"):
                continue
            judged = _judged(said, copy)
            if not judged.failed and (harm := next(filter(None, map(damaged.get, said.numbers)), None)):
                judged = replace(judged, verdict="mismatch", reason=f"cites source {harm.number}, and {harm.reason}")
            yield replace(judged, note=f"pages/{note.slug}.md:{said.line}")


def unrecorded_claims(base: KnowledgeBase, slug: str) -> list[Claim]:
    """What the cited sentences that a person or another program wrote rest on, found in the source copies."""
    copy, claims = lru_cache(base.source), []
    for said in base.statements(slug):
        if said.origin == "theirs" and said.numbers and not said.superseded:
            judged = _judged(said, copy)
            claims += [Claim(said.text, said.text, at, source) for source, at in judged.places if not judged.failed]
    return claims


def _judged(said: Statement, copy: _Copy) -> Judged:
    recorded = list(dict.fromkeys((claim.source, claim.passage) for claim in said.claims))
    if said.origin == "ours":
        if not recorded:
            return Judged(said.text, "mismatch", "the record of its claims is missing or altered")
        # A quotation's label may name what the run's query did, and that query is not on this page.
        if repeats(said.markdown, said.claims, said.text, said.context):
            return Judged(said.text, "traced", places=tuple(recorded))
        return against(said.text, recorded, said.context)
    if not said.numbers:
        return Judged(said.text, "own", "has no citation")
    try:
        found = [place for number in said.numbers for place in nearest_in(copy(number), said.text)]
    except KmsError as error:
        return Judged(said.text, "not_found", str(error))
    return among(said.text, list(dict.fromkeys((*recorded, *found))), said.context)
