"""What a page says as it now stands, sentence by sentence, and which of that is ours."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from ...corpus.words import THAI, words
from ..evidence.chain import Claim
from ..evidence.markup import masked, plain
from ..evidence.sentences import leads_in, sentence_spans
from .page import Chunk, Page
from .records import Role, Written
from .syntax import CITATION, citations, shortened, wording

Origin = Literal["ours", "altered", "theirs"]

ABSTRACT_CHARS = 240
_CITATIONS = re.compile(rf"(?:{CITATION.pattern}[ ,]?)+(?P<stop>[.!?。](?!\S))?")
_ENDS_SENTENCE = re.compile(rf"""(?:[.!?:。！？]["'”’)*_]*|[{THAI}๐-๙])\s?$""")


@dataclass(frozen=True)
class Statement:
    """A sentence, list item or table row."""

    line: int
    text: str
    """Plain: no Markdown and no citations. A row is `a | b | c`."""
    numbers: tuple[int, ...]
    """The citation numbers that it shows."""
    claims: tuple[Claim, ...]
    """If it is ours, those that it was written from. Otherwise those recorded on this page for its numbers."""
    origin: Origin
    """`altered` resembles a sentence of ours. `theirs` was typed by a person or written by another program."""
    role: Role
    """Only `statement` and `earlier` assert anything. A `label` is a link or question, a `notice` a remark by code."""
    superseded: bool
    """It is told as earlier, or has a correction beneath it."""
    translated: bool
    context: str
    """The head of a row's table, or the lead-in of an item."""
    markdown: str
    """As we wrote it, without citations. Empty unless it is ours."""
    marks: int
    """How many citations stand in it. A typed sentence may show a number twice."""
    claim_numbers: tuple[int, ...]
    """The citation number of each of `claims`."""


@dataclass(eq=False)
class Said:
    """A statement, tied to its place on the page."""

    chunk: Chunk
    line: int
    text: str
    numbers: tuple[int, ...]
    origin: Origin
    written: Written | None
    """The sentence of ours that it is, or resembles."""
    translated: bool
    marks: int
    superseded: bool = False
    wording: str = field(init=False)

    def __post_init__(self) -> None:
        self.wording = wording(self.text)

    @property
    def role(self) -> Role:
        return self.written.role if self.written else "statement"

    @property
    def current(self) -> bool:
        return self.role == "statement" and not self.superseded

    @property
    def claim_ids(self) -> list[str]:
        return self.written.claims if self.written else []


def read_statements(page: Page) -> list[Said]:
    lost = _Lost(page)
    found: list[Said] = []
    line = str(page.front).count("\n") + 1
    sources = page.sources_heading()
    in_sources = False
    for chunk in page.chunks:
        line += chunk.gap.count("\n")
        in_sources = chunk is sources if chunk.level else in_sources
        listed = chunk.shape == "source" or (in_sources and chunk.shape == "item" and "://" in chunk.text)
        if chunk.shape not in ("heading", "table_head", "code") and not listed:
            if chunk.own:
                found += [_ours(chunk, line, sentence) for sentence in chunk.own.sentences]
            else:
                found += lost.read(chunk, line)
        line += chunk.raw.count("\n")
    for said in found:
        corrected = said.written is not None and bool(said.written.superseded_by)
        noted = not said.chunk.own and said.wording in page.record.superseded
        said.superseded = said.role == "earlier" or corrected or noted
    return found


def contexts(page: Page, statements: list[Said]) -> list[str]:
    """For each statement, what it must be read with."""
    last_said = {said.chunk: said.text for said in statements}
    found: dict[Chunk, str] = {}
    head, lead_ins = "", dict[int, str]()
    for chunk in page.chunks:
        indent = len(chunk.text) - len(chunk.text.lstrip()) if chunk.shape == "item" else -1
        lead_ins = {outer: text for outer, text in lead_ins.items() if outer < indent}
        head = plain(chunk.text.splitlines()[0].strip("| ")) if chunk.shape == "table_head" else head
        found[chunk] = head if chunk.shape == "row" else next(reversed(lead_ins.values()), "")
        lead_ins[indent] = last_said[chunk] if leads_in(last_said.get(chunk, "")) else ""
    return [found[said.chunk] for said in statements]


def abstract(statements: list[Said]) -> str:
    """The first cited sentence. A lead-in says nothing by itself, so its items follow it."""
    current = [said for said in statements if said.current and said.text]
    prose = [said for said in current if said.chunk.shape != "row"] or current
    opening = next((said for said in statements if said.numbers and said.role == "statement"), None)
    if opening and opening.superseded:
        # What the correction says takes its place.
        prose.sort(key=lambda said: not (said.chunk.own and said.chunk.own.kind == "correction"))
    first = next((said for said in prose if said.numbers), prose[0] if prose else None)
    if first is None:
        return ""
    items = []
    if leads_in(first.text):
        for said in current[current.index(first) + 1 :]:
            if said.chunk.shape not in ("item", "row"):
                break
            items.append(said.text.rstrip(";,"))
    return shortened(f"{first.text} {'; '.join(items)}".strip(), ABSTRACT_CHARS)


def _ours(chunk: Chunk, line: int, sentence: Written) -> Said:
    numbers = _numbers(sentence.marks)
    return Said(chunk, line, plain(sentence.text), numbers, "ours", sentence, sentence.translated, len(numbers))


def _numbers(markdown: str) -> tuple[int, ...]:
    return tuple(dict.fromkeys(int(cited["number"]) for cited in citations(markdown)))


class _Lost:
    """Finds our sentences again in the lines that a person has edited."""

    def __init__(self, page: Page) -> None:
        lines = [line for line in page.lost if line.kind not in ("title", "heading", "table_head")]
        self._sentences = [sentence for line in lines for sentence in line.sentences]
        self._words = [set(words(plain(sentence.text))) for sentence in self._sentences]

    def read(self, chunk: Chunk, line: int) -> Iterator[Said]:
        text = chunk.content
        start = 0
        for end in _piece_ends(text.replace("\n", " "), whole=chunk.shape == "row"):
            piece = text[start:end]
            blank = len(piece) - len(piece.lstrip())
            yield from self._piece(chunk, line + text.count("\n", 0, start + blank), " ".join(piece.split()))
            start = end

    def _piece(self, chunk: Chunk, line: int, piece: str) -> Iterator[Said]:
        """`piece` runs to the end of a group of citations, or of the chunk."""
        for sentence in self._sentences:
            if not sentence.claims and (piece + " ").startswith(sentence.shown + " "):
                yield _ours(chunk, line, sentence)
                piece = piece[len(sentence.shown) :].strip()
        for sentence in self._sentences:
            before = piece.removesuffix(sentence.shown)
            if sentence.claims and before != piece and (not before or _ENDS_SENTENCE.search(before)):
                yield from self._typed(chunk, line, before)
                yield _ours(chunk, line, sentence)
                return
        yield from self._typed(chunk, line, piece)

    def _typed(self, chunk: Chunk, line: int, piece: str) -> Iterator[Said]:
        marks = citations(piece)
        bare = piece[: marks[-1].start()] if marks else piece
        starts = [0] if chunk.shape == "row" else [start for start, _ in sentence_spans(bare.rstrip())]
        starts = [start for start in starts if start == 0 or not CITATION.match(piece, start)]
        for start, end in zip(starts, [*starts[1:], len(piece)], strict=True):
            part = piece[start:end]
            text = plain(part)
            if not any(map(str.isalnum, text)):
                continue
            like = self._resembled(text, _numbers(part))
            # One sentence of ours can read as several, of which only the last shows the citation.
            numbers = _numbers(part) or (_numbers(piece) if like else ())
            translated = any(mark["dagger"] for mark in marks) and bool(numbers)
            origin = "altered" if like else "theirs"
            yield Said(chunk, line, text, numbers, origin, like, translated, len(citations(part)))

    def _resembled(self, text: str, numbers: tuple[int, ...]) -> Written | None:
        if not self._sentences:
            return None
        typed = set(words(text))
        shared, _, sentence = max(
            (
                (len(typed & ours), -len(ours), sentence)
                for ours, sentence in zip(self._words, self._sentences, strict=True)
                if sentence.claims or not numbers
            ),
            key=lambda match: match[:2],
            default=(0, 0, None),
        )
        return sentence if shared >= 0.6 * len(typed) and (numbers or shared >= 4) else None


def _piece_ends(text: str, *, whole: bool) -> list[int]:
    """A citation in mid-sentence ends nothing."""
    ends = []
    for marks in () if whole else _CITATIONS.finditer(masked(text)):
        follows = text[marks.end() : marks.end() + 2].strip()[:1]
        if marks["stop"] or follows.isupper() or _ENDS_SENTENCE.search(text[max(0, marks.start() - 8) : marks.start()]):
            ends.append(marks.end())
    return [*ends, len(text)]
