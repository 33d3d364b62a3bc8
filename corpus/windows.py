"""Cutting a document into windows: paragraphs and provisions, each under one heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from .outline import Heading
from .sections import sections

MAX_CHARS = 1500
_MIN_CHARS = 300
_OVERLAP_CHARS = 150

_BLANK_LINE = re.compile(r"\n[ \t\xa0]*\n\s*")
_DEFINITION = re.compile(
    r'\n[ \t\xa0]*(?:[-*] |\(\w{1,3}\) |คำว่า ?)?(?:["“\x93]|\*\*)([^"“”\x93\x94*]{1,80})(?:["”\x94]|\*\*)'
    r"\s{0,9}(?:\[\d+\]\s{0,9})?"
    r"(?:(?:ให้)?หมาย(?:ความ|ถึง)|means|shall mean|includes|refers to|has the (?:same )?meaning)"
)
_CUTS = (".\n", ". ", "。", "\n(", "\n", " ")


@dataclass(frozen=True)
class Window:
    start: int
    end: int
    heading: str
    name: str
    """The term that it defines or the heading that it opens, if any."""
    floor: int
    ceiling: int
    """An excerpt may reach beyond its window, but no further than these."""


def windows(text: str) -> Iterator[Window]:
    """In order, covering the text. They overlap only where a paragraph had to be cut."""
    outline = {heading.offset: heading for heading in [Heading(0, "", 0), *sections(text)]}
    defined = {match.start(): match[1] for match in _DEFINITION.finditer("\n" + text)}
    openings = iter([*sorted({*defined, *outline})[1:], len(text)])
    for floor, section_end in pairwise([*outline, len(text)]):
        heading = outline[floor].text
        # A chapter's title alone tells little, so its excerpt runs on into what follows.
        is_bare = (
            section_end - floor < 2 * _MIN_CHARS and len(text[floor:section_end].strip("#=- \xa0\n")) < len(heading) + 9
        )
        ceiling = len(text) if is_bare else section_end
        start = floor
        while start < section_end:
            end = next(openings)
            name = defined.get(start, heading)
            for window_start, window_end in _paragraphs(text, start, end):
                yield Window(window_start, window_end, heading, name, start, ceiling)
                name = ""
            start = end


def opens_with_definition(window_text: str) -> bool:
    return bool(_DEFINITION.match("\n" + window_text))


def _paragraphs(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while start < end:
        blank = _BLANK_LINE.search(text, start + _MIN_CHARS, min(start + MAX_CHARS, end))
        if blank or end - start <= MAX_CHARS:
            stop = blank.end() if blank and end - blank.end() > _MIN_CHARS // 3 else end
            yield start, stop
            start = stop
        else:
            stop = _cut(text, start + MAX_CHARS // 3, start + MAX_CHARS * 2 // 3)
            yield start, stop
            start = _cut(text, stop - 2 * _OVERLAP_CHARS, stop - _OVERLAP_CHARS // 2)


def _cut(text: str, earliest: int, latest: int) -> int:
    for mark in _CUTS:
        if (at := text.rfind(mark, earliest, latest)) >= 0:
            return at + len(mark.rstrip("("))
    return latest
