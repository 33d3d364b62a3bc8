"""A note as a list of chunks, each known to be ours or not, that gives back the very bytes it was read from."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .front import FrontMatter
from .records import OwnLine, PageRecord

Shape = Literal["heading", "paragraph", "item", "table_head", "row", "quote", "code", "source"]

SOURCES_HEADING = "## Sources"
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")
_SHAPES: dict[Shape, re.Pattern[str]] = {
    "heading": re.compile(r" {0,3}#{1,6}(?:\s+|$)"),
    "source": re.compile(r"(?=\d{1,9}\. \[.*\]\(\.\./sources/)"),
    "item": re.compile(r"\s*(?:[-+*]|\d{1,9}[.)])\s+"),
    "row": re.compile(r"\s*\|"),
    "quote": re.compile(r"\s*>[> ]*"),
    "paragraph": re.compile(""),
}
_TIGHT = {("item", "item"), ("table_head", "row"), ("row", "row"), ("source", "source")}


@dataclass(eq=False)
class Chunk:
    """A line of ours, or a heading, paragraph, item, row or code block of someone else's."""

    raw: str
    shape: Shape
    gap: str = ""
    """The blank lines before it."""
    own: OwnLine | None = None

    @property
    def text(self) -> str:
        return self.raw.replace("\r\n", "\n").removesuffix("\n")

    @property
    def content(self) -> str:
        """Without the signs that give it its shape."""
        opening = _SHAPES.get(self.shape, _SHAPES["paragraph"]).match(self.text)
        text = self.text[opening.end() if opening else 0 :]
        return text.rstrip().removesuffix("|") if self.shape == "row" else text

    @property
    def level(self) -> int:
        """Of a heading; 0 for anything else."""
        return self.text.split()[0].count("#") if self.shape == "heading" else 0


class Page:
    def __init__(self, text: str, record: PageRecord) -> None:
        self.record = record
        self.eol = line_ending(text)
        self.front = FrontMatter(text, self.eol)
        self.chunks: list[Chunk] = []
        self._tail = ""
        unseen: dict[str, deque[OwnLine]] = defaultdict(deque)
        for line in record.lines:
            unseen[line.text].append(line)
        for raw, shape in _cut(self.front.body):
            self._read(Chunk(raw, shape, self._tail), unseen)
        self.lost = [line for lines in unseen.values() for line in lines]
        """Lines of ours that a person changed or deleted."""

    def __str__(self) -> str:
        return str(self.front) + self.body

    @property
    def body(self) -> str:
        return "".join(chunk.gap + chunk.raw for chunk in self.chunks) + self._tail

    def own_lines(self) -> list[OwnLine]:
        return [chunk.own for chunk in self.chunks if chunk.own]

    def insert(self, at: int, line: OwnLine) -> Chunk:
        chunk = Chunk(line.text.replace("\n", self.eol) + self.eol, next(_cut(line.text))[1], own=line)
        self.chunks.insert(at, chunk)
        for later in range(max(at, 1), min(at + 2, len(self.chunks))):
            above, below = self.chunks[later - 1 : later + 1]
            if not above.raw.endswith("\n"):
                above.raw += self.eol
            if not below.gap and (above.shape, below.shape) not in _TIGHT:
                below.gap = self.eol
        if at == 0:
            chunk.gap = self.eol
        return chunk

    def rewrite(self, chunk: Chunk, line: OwnLine) -> None:
        chunk.raw = line.text.replace("\n", self.eol) + chunk.raw[len(chunk.raw.rstrip("\r\n")) :]
        chunk.own = line

    def remove(self, chunk: Chunk) -> None:
        at = self.chunks.index(chunk)
        del self.chunks[at]
        if at < len(self.chunks) and not self.chunks[at].gap:
            self.chunks[at].gap = chunk.gap

    def section_end(self, heading: Chunk | None, *, with_subsections: bool = False) -> int:
        """Where the section stops. None stands for the opening."""
        start = self.chunks.index(heading) + 1 if heading else 0
        deepest = heading.level if heading and with_subsections else 6
        ends = (at for at in range(start, len(self.chunks)) if 2 <= self.chunks[at].level <= deepest)
        return next(ends, len(self.chunks))

    def run_end(self, chunk: Chunk) -> int:
        """Where the list or table that holds `chunk`, or that it leads into, stops."""
        at = self.chunks.index(chunk) + 1
        while at < len(self.chunks) and self.chunks[at].shape == ("row" if chunk.shape in _TABLE else "item"):
            at += 1
        return at

    def sources_heading(self) -> Chunk | None:
        return next((chunk for chunk in reversed(self.chunks) if chunk.text.strip() == SOURCES_HEADING), None)

    def prune(self) -> None:
        """Drop headings and table heads of ours that have nothing beneath."""
        below: Chunk | None = None
        for chunk in self.chunks[::-1]:
            kind = chunk.own.kind if chunk.own else ""
            empty_section = kind == "heading" and (below is None or 0 < below.level <= chunk.level)
            if empty_section or (kind == "table_head" and (below is None or below.shape != "row")):
                self.remove(chunk)
            else:
                below = chunk

    def _read(self, chunk: Chunk, unseen: dict[str, deque[OwnLine]]) -> None:
        if not chunk.raw.strip():
            self._tail += chunk.raw
            return
        self._tail = ""
        if unseen.get(chunk.text):
            chunk.own = unseen[chunk.text].popleft()
        above = self.chunks[-1] if self.chunks else None
        wrapped = chunk.shape == "paragraph" and not chunk.own and not chunk.gap
        if wrapped and above and not above.own and above.shape in ("paragraph", "item"):
            above.raw += chunk.raw
        else:
            self.chunks.append(chunk)


_TABLE = ("table_head", "row")


def line_ending(text: str) -> str:
    return "\r\n" if text.count("\r\n") * 2 > text.count("\n") else "\n"


def _cut(body: str) -> Iterator[tuple[str, Shape]]:
    lines: list[str] = _LINE.findall(body)
    at = 0
    unclosed = False
    while at < len(lines):
        end = at + 1
        shape: Shape = next(shape for shape, opening in _SHAPES.items() if opening.match(lines[at]))
        if not unclosed and (fence := _FENCE.match(lines[at])):
            # A fence that is never closed is taken as text, or it would hide the rest of the note from the audit.
            close = next((n for n in range(end, len(lines)) if lines[n].strip().startswith(fence[1])), None)
            unclosed = close is None
            if close is not None:
                end, shape = close + 1, "code"
        elif shape == "row" and end < len(lines) and _RULE.fullmatch(lines[end]):
            end, shape = end + 1, "table_head"
        yield "".join(lines[at:end]), shape
        at = end
