"""Audit a knowledge base, offline and without a model."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from urllib.parse import unquote

from .evidence.chain import Claim, Source
from .evidence.repeating import repeats
from .evidence.verdicts import Judged, against, among, nearest_in
from .kms.base import KnowledgeBase
from .kms.errors import KmsError
from .kms.statements import Statement
from .web.addresses import identity

_SOURCES_LINE = re.compile(r"(\d{1,9})\. \[.*\]\(\.\./sources/[^\s()]+\) — (https?://\S+)")
_Copy = Callable[[int], Source]


def audit(base: KnowledgeBase) -> Iterator[Judged]:
    damage = base.damaged_sources()
    damaged = {found.number: found for found in damage}
    for found in damage:
        yield Judged(f"Source {found.number}: {found.url}", "mismatch", found.reason, note=found.path)
    copy = base.source_reader()
    url_of = cache(lambda number: copy(number).url)
    for note in base.notes():
        yield from _misaddressed(base.read(note.slug), note.slug, url_of)
        for said in base.statements(note.slug):
            if said.role in ("label", "notice"):
                continue
            judged = judge(said, copy)
            if not judged.failed and (harm := next(filter(None, map(damaged.get, said.numbers)), None)):
                judged = replace(judged, verdict="mismatch", reason=f"cites source {harm.number}, and {harm.reason}")
            yield replace(judged, note=f"pages/{note.slug}.md:{said.line}")


def unrecorded_claims(base: KnowledgeBase, slug: str) -> list[Claim]:
    """What the cited sentences that a person or another program wrote rest on, found in the source copies."""
    copy, claims = base.source_reader(), []
    for said in base.statements(slug):
        if said.origin == "theirs" and said.numbers and not said.superseded:
            judged = judge(said, copy)
            claims += [Claim(said.text, said.text, at, source) for source, at in judged.places if not judged.failed]
    return claims


def _misaddressed(page: str, slug: str, url_of: Callable[[int], str]) -> Iterator[Judged]:
    for number, line in enumerate(page.splitlines(), 1):
        if listed := _SOURCES_LINE.fullmatch(line):
            # A number that stands for nothing is reported with the sentences that cite it.
            with suppress(KmsError):
                if identity(unquote(url := url_of(int(listed[1])))) != identity(unquote(listed[2])):
                    yield Judged(line, "mismatch", f"source {listed[1]} is {url}", note=f"pages/{slug}.md:{number}")


def judge(said: Statement, copy: _Copy) -> Judged:
    """`copy` gives the source that a citation number stands for."""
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
