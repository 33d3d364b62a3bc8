"""What the index stores for a document."""

import json
import re
import zlib
from dataclasses import dataclass
from typing import NamedTuple

from .errors import CitewellError
from .literal import BLOCK, PROBE, fold, spaced_blocks, symbols
from .texts import Texts
from .windows import Window, windows
from .words import STOP_WORDS, spaced_terms, spelled_terms

_SECTION_NUMBER = re.compile(r"(?:(?:หมวด|ส่วน|บท|ภาค|ลักษณะ|บรรพ)(?:ที่)? |(?i:chapter|part) )?[\d./IVXLC]+ (?=\S)")


class Entry(NamedTuple):
    """One window, in the fields of the index."""

    terms: str
    blocks: str
    names: str
    start_byte: int
    size: int
    checksum: int
    place: bytes
    """A `Place`, as JSON."""


class Place(NamedTuple):
    offset: int
    line: int
    page: int
    heading: str
    floor: int
    ceiling: int


@dataclass(frozen=True)
class Reading:
    entries: list[Entry]
    chars: int = 0
    reason: str = ""
    """Why the file is skipped."""


def read_entries(texts: Texts, source: str, version: str) -> Reading:
    try:
        text = texts.whole(source, version)
    except CitewellError as error:
        return Reading([], reason=str(error))
    cut = list(windows(text))
    entries = []
    previous, start_byte, line, page = 0, 0, 1, 1
    for window, blocks in zip(cut, _blocks(text, cut), strict=True):
        passed = text[previous : window.start]
        previous = window.start
        start_byte, line, page = start_byte + len(passed.encode()), line + passed.count("\n"), page + passed.count("\f")
        body = text[window.start : window.end]
        data = body.encode()
        place = json.dumps((window.start, line, page, window.heading, window.floor, window.ceiling)).encode()
        terms = spaced_terms(body)
        entries.append(Entry(terms, blocks, _names(window.name), start_byte, len(data), zlib.crc32(data), place))
    return Reading(entries, len(text))


def name_key(terms: list[str]) -> str:
    """Run together, so that it does not matter how a Thai name was segmented."""
    return "".join(terms)


def _names(name: str) -> str:
    number = _SECTION_NUMBER.match(name)
    forms = [number[0], name[number.end() :]] if number else [name]
    return " ".join(name_key([term for _, term in spelled_terms(form, skip=STOP_WORDS)]) for form in forms if form)


def _blocks(text: str, cut: list[Window]) -> list[str]:
    folded = fold(text)
    starts = [0, *(window.end for window in cut)]
    runs = [symbols(folded[start : window.end]) for start, window in zip(starts, cut, strict=False)]
    spaced = spaced_blocks(b"".join(runs))
    blocks = []
    end = 0
    for run in runs:
        start, end = end, end + len(run)
        blocks.append(spaced[start // BLOCK * (BLOCK + 1) : ((end + PROBE) // BLOCK + 1) * (BLOCK + 1)])
    return blocks
