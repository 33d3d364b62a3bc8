"""What the index stores for a document."""

import json
import re
import zlib
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .errors import CitewellError
from .literal import fold, symbols
from .texts import Texts
from .windows import windows
from .words import STOP_WORDS, spaced_terms, spelled_terms

_SECTION_NUMBER = re.compile(r"(?:(?:หมวด|ส่วน|บท|ภาค|ลักษณะ|บรรพ)(?:ที่)? |(?i:chapter|part) )?[\d./IVXLC]+ (?=\S)")


class Entry(NamedTuple):
    """One window, in the fields of the index."""

    terms: str
    symbols: bytes
    """Of the part that the window before does not have."""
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
    folded = fold(text)
    entries = []
    previous, covered, start_byte, line, page = 0, 0, 0, 1, 1
    for window in windows(text):
        passed = text[previous : window.start]
        previous = window.start
        start_byte, line, page = start_byte + len(passed.encode()), line + passed.count("\n"), page + passed.count("\f")
        body = text[window.start : window.end]
        data = body.encode()
        place = json.dumps((window.start, line, page, window.heading, window.floor, window.ceiling)).encode()
        terms, run = spaced_terms(body), symbols(folded[covered : window.end])
        covered = window.end
        entries.append(Entry(terms, run, _names(window.name), start_byte, len(data), zlib.crc32(data), place))
    return Reading(entries, len(text))


def name_key(terms: list[str]) -> str:
    """Run together, so that it does not matter how a Thai name was segmented."""
    return "".join(terms)


@lru_cache(maxsize=10_000)
def _names(name: str) -> str:
    number = _SECTION_NUMBER.match(name)
    forms = [number[0], name[number.end() :]] if number else [name]
    return " ".join(name_key([term for _, term in spelled_terms(form, skip=STOP_WORDS)]) for form in forms if form)
