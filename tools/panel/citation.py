"""What a citation opens: the source as it was read, with the passages that its sentence rests on."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from ...corpus.errors import CitewellError
from ...corpus.words import language
from ...engine.audit import judge
from ...engine.evidence.chain import Passage, Source
from ...engine.evidence.verdicts import Judged
from ...engine.kms.base import KnowledgeBase
from ...engine.kms.copies import local_path
from ...engine.kms.statements import Statement
from .markdown import is_web
from .nodes import Span
from .notes import sentence_key
from .source_text import blocks_of


def citation(base: KnowledgeBase, slug: str, number: int, sentence: str, *, whole: bool) -> dict[str, Any]:
    """Without a `sentence`, the source's copy with nothing marked."""
    copy = base.source(number)
    head = {"number": number, "title": copy.title, "address": local_path(copy.url), "web": is_web(copy.url)}
    if not sentence:
        return head | {"readings": [_reading(copy, [], [], whole)]}
    said = next((said for said in base.statements(slug) if sentence_key(said) == sentence), None)
    if said is None:
        raise CitewellError(f"That sentence is no longer in {slug}. Open the note again.")
    judged = judge(said, base.source)
    wordings = [said.text, *(claim.text for claim in said.claims), *(claim.quote for claim in said.claims)]
    found = _passages(said, judged, number, copy) or {copy: []}
    return head | {
        "readings": [_reading(source, passages, wordings, whole) for source, passages in found.items()],
        "sentence": {
            "text": said.text,
            "lang": language(said.text),
            "verdict": judged.verdict,
            "reason": judged.reason if judged.failed else "",
            "translated": said.translated,
            "typed": said.origin != "ours",
            "superseded": said.superseded,
        },
    }


def _passages(said: Statement, judged: Judged, number: int, copy: Source) -> dict[Source, list[Passage]]:
    """Those of this citation alone, by the version of the source that each is from."""
    versions = {
        copy,
        *(claim.source for claim, of in zip(said.claims, said.claim_numbers, strict=True) if of == number),
    }
    found: dict[Source, list[Passage]] = {}
    for source, passage in judged.places if judged.verdict != "not_found" else ():
        if source in versions:
            found.setdefault(source, []).append(passage)
    return found


def _reading(source: Source, passages: Sequence[Passage], wordings: Sequence[str], whole: bool) -> dict[str, Any]:
    # Of a local file, and where a snapshot is damaged, only the passage is kept.
    alone = any(passage.text == source.text for passage in passages)
    spans = [(0, len(source.text))] if alone else [(passage.start, passage.end) for passage in passages]
    quotes = [quote for span in spans for quote in _quotes(source.text, span, wordings)]
    return {
        "place": f"{local_path(source.url)}:{passages[0].line}" if alone and source.private else "",
        "heading": passages[0].heading if passages else "",
        "read": source.fetched_at[:10],
        "lang": language(source.text[spans[0][0] : spans[0][1]] if spans else source.text[:2000]),
        "passages": [passage.text for passage in passages],
        "blocks": blocks_of(source.text, spans, quotes, whole=whole),
    }


def _quotes(text: str, passage: Span, wordings: Sequence[str]) -> Iterator[Span]:
    """Where the passage has the very words of the sentence or, failing that, those of its claims and quotes."""
    places = [at for at in range(*passage) if _is_letter(text[at])]
    letters = _letters(text[passage[0] : passage[1]])
    for rank, wanted in enumerate(map(_letters, wordings)):
        if wanted and (at := letters.find(wanted)) >= 0:
            yield _with_punctuation(text, places[at], places[at + len(wanted) - 1] + 1, passage)
            if rank == 0:
                return


def _with_punctuation(text: str, start: int, end: int, passage: Span) -> Span:
    while start > passage[0] and unicodedata.category(text[start - 1]) in ("Ps", "Pi"):
        start -= 1
    while end < passage[1] and unicodedata.category(text[end])[0] == "P":
        end += 1
    return start, end


def _letters(text: str) -> str:
    return "".join(char.lower()[0] for char in text if _is_letter(char))


def _is_letter(char: str) -> bool:
    """Or a digit, or a Thai vowel or tone mark."""
    return unicodedata.category(char)[0] in "LMN"
