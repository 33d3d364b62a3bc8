"""The outline that hits are cited by: without a table of contents, and with what follows the last section."""

import re
from itertools import groupby

from .outline import PROVISION_LEVEL, Heading, headings

_ENTRY_CHARS = 250
_FEWEST_ENTRIES = 3
_SAME_TITLE_CHARS = 14
_BACK_MATTER = re.compile(
    r"\n[ \t\xa0\f]*(ผู้รับสนองพระ(?:บรม)?ราชโองการ(?=\s*\n)|หมายเหตุ(?=\s*:-\s*เหตุผล)"
    r"|(?:References|REFERENCES|Bibliography|บรรณานุกรม|เอกสารอ้างอิง|参考文献)(?=\n))"
)
_FIRST_FOOTNOTE = re.compile(r"\n[ \t\xa0\f]*\[([1๑])\]\s+[^\W\d]")
_WHOLE_NUMBERED = re.compile(r"\n\f?((\d{1,2})\.? [A-Z][A-Za-z ,'’/-]{2,60}[A-Za-z])(?=\n)")
_DECIMAL = re.compile(r"(\d{1,2})\.\d")


def sections(text: str) -> list[Heading]:
    """In order."""
    outline = _without_contents(headings(text), len(text))
    added = [Heading(part.start() + 1, part[1], 1) for part in _BACK_MATTER.finditer(text)]
    added += _footnotes(text, outline) + _whole_numbered(text, outline)
    return sorted({heading.offset: heading for heading in added + outline}.values(), key=lambda heading: heading.offset)


def _without_contents(outline: list[Heading], length: int) -> list[Heading]:
    """A table of contents is a run of headings with next to nothing under them, each of which comes again later."""
    last = {heading.text[:_SAME_TITLE_CHARS]: heading.offset for heading in outline}
    ends = dict(zip(outline, [*(heading.offset for heading in outline[1:]), length], strict=False))

    def is_entry(heading: Heading) -> bool:
        return (
            heading.level < PROVISION_LEVEL
            and ends[heading] - heading.offset < _ENTRY_CHARS
            and last[heading.text[:_SAME_TITLE_CHARS]] > heading.offset
            and any(map(str.isdecimal, heading.text[:_SAME_TITLE_CHARS]))
        )

    runs = [(listed, list(run)) for listed, run in groupby(outline, is_entry)]
    return [heading for listed, run in runs if not listed or len(run) < _FEWEST_ENTRIES for heading in run]


def _footnotes(text: str, outline: list[Heading]) -> list[Heading]:
    provisions = [heading.offset for heading in outline if heading.level == PROVISION_LEVEL]
    first = _FIRST_FOOTNOTE.search(text, provisions[-1]) if provisions else None
    return [Heading(first.start() + 1, "Notes" if first[1] == "1" else "เชิงอรรถ", 1)] if first else []


def _whole_numbered(text: str, outline: list[Heading]) -> list[Heading]:
    """A line such as "3 Results" is a heading only where it carries on the numbering of "2.4" and "3.1"."""
    decimals = {heading.offset: int(number[1]) for heading in outline if (number := _DECIMAL.match(heading.text))}
    if not decimals:
        return []
    lines = {line.start() + 1: line for line in _WHOLE_NUMBERED.finditer(text)}
    later = iter([*decimals.values(), None])
    found, current, coming = [], 0, next(later)
    for offset in sorted({*decimals, *lines}):
        if offset in decimals:
            current, coming = decimals[offset], next(later)
        elif int(lines[offset][2]) == current + 1 and (coming is None or coming > current):
            found.append(Heading(offset, lines[offset][1], 1))
            current += 1
    return found
