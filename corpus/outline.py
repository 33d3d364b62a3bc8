"""The headings and numbered provisions of a document, which are what people cite."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

PROVISION_LEVEL = 7
"""Below all six Markdown levels, so a provision always nests under a heading."""

_MAX_TITLE_CHARS = 150
_INSERTED = "(?: (?:ทวิ|ตรี|จัตวา|เบญจ|ฉ|สัตต|อัฏฐ|นว|ทศ)(?![ก-๎]))?"
_NUMBER = rf"(?P<number>\d{{1,4}})(?P<suffix>(?:[/.-]\d{{1,3}}){{0,4}}[A-Z]?{_INSERTED})"
_GAP = r"[ \t\xa0]*(?:\r?\n)?[ \t\xa0]*"
_DIVISIONS = {"ภาค": 1, "บรรพ": 1, "ลักษณะ": 1, "หมวด": 2, "หมวดที่": 2, "บทที่": 2, "ส่วนที่": 3, "part": 1, "chapter": 2}
_PROVISION = re.compile(
    rf"(?:\*\*)?(?P<label>มาตรา|ข้อที่|ข้อ|Section|SECTION|Sec\.|Article|ARTICLE|Clause|Rule|Regulation|§){_GAP}{_NUMBER}(?![\w])"
)
_DIVISION = re.compile(
    rf"(?P<label>{'|'.join(sorted(_DIVISIONS, key=len, reverse=True))}){_GAP}"
    rf"(?P<number>\d{{1,3}}(?:/\d+)?|[IVXLC]{{1,7}})\b"
    r"(?:\[\d+\])?(?P<name>[^\r\n]*)",
    re.IGNORECASE,
)
_UNNUMBERED = re.compile(r"(บทเฉพาะกาล|บทกำหนดโทษ|บททั่วไป)(?:\[\d+\])?")
_THAI_LAW = re.compile(r"\W*(?:พระราช|ประมวล|รัฐธรรมนูญ|กฎ|ระเบียบ|ประกาศ).{0,250}?(?:พ\.ศ\.|ศักราช) ?\d{4}")
_HASHES = re.compile(r"(#{1,6})[ \t]+(\S.*)")
_DECIMAL = re.compile(r"(\d{1,2}(?:\.\d{1,2}){1,5})\.?[ \t\xa0]+([^\W\d_].*)")
_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_FRONT_MATTER = re.compile(r"---\r?\n(?=\w+:).{0,20000}?\n---(?=\r?\n)", re.DOTALL)
# Only a line that starts like this can be part of the outline, which spares a look at all the others.
_CANDIDATE = re.compile(
    r"\n[ \t\xa0\f]*(?=[#`~=*§\d-]|มาตรา|ข้อ|ภาค|บรรพ|ลักษณะ|หมวด|บท|ส่วนที่|[SACRP][A-Za-z.]+\s+[\dIVXLC])"
)
_LEADS_TO_REFERENCE = re.compile(
    r"(?:ตาม|และ|หรือ|ใน|แห่ง|ถึง|นำ|บังคับ|ฝ่าฝืน|,|(?:มาตรา|ข้อ) ?[\d/]+|\b(?:in|of|to|under|and|or|by|[Ss]ee|with))$"
)
_FOLLOWS_REFERENCE = re.compile(r"[ \t]*(?:[,;)]|วรรค|แห่ง|และ|หรือ|ถึง|มาตรา|มาใช้|\(\d+\) ?(?:และ|หรือ|แห่ง|\()|[a-z])")


@dataclass(frozen=True)
class Heading:
    offset: int
    """Where its line starts, in characters."""
    text: str
    level: int
    """1 is outermost. A numbered provision has `PROVISION_LEVEL`."""


@dataclass(frozen=True)
class _Found:
    heading: Heading
    number: int = 0
    doubtful: bool = False
    """A provision with no blank line above it: perhaps a cross-reference that starts a wrapped line."""


def headings(text: str) -> list[Heading]:
    """Markdown and numbered headings, chapters with their names, and provisions, in order."""
    found = list(_scan(text))
    outline: list[Heading] = []
    last = 0
    for index, item in enumerate(found):
        in_sequence = item.number in (1, last + 1) or (
            item.number == last and item.heading.text != outline[-1].text if outline else False
        )
        if (
            item.doubtful
            and not in_sequence
            and any(later.number == last + 1 for later in found[index + 1 : index + 6])
        ):
            continue
        outline.append(item.heading)
        last = item.number or last
    return outline


def title_of(text: str) -> str:
    """The opening words: up to the year if they name a Thai law, else the first two lines."""
    front_matter = _FRONT_MATTER.match(text)
    opening = text[front_matter.end() if front_matter else 0 :][:1000].strip()
    if law := _THAI_LAW.match(" ".join(opening.split())):
        return law[0]
    return _tidy(" ".join([line for line in opening.splitlines() if line.strip()][:2]))


def heading_above(outline: Sequence[Heading], offset: int) -> Heading | None:
    """The nearest heading that starts at or before `offset`."""
    index = bisect_right(outline, offset, key=lambda heading: heading.offset)
    return outline[index - 1] if index else None


def _scan(text: str) -> Iterator[_Found]:
    marks_wraps = 0 < text.count("\r\n") < text.count("\n")
    front_matter = _FRONT_MATTER.match(text)
    fence = ""
    for candidate in _CANDIDATE.finditer("\n" + text, front_matter.end() if front_matter else 0):
        offset, start = candidate.start(), candidate.end() - 1
        line = _line_at(text, start)
        if fence:
            fence = "" if line.startswith(fence) else fence
            continue
        if opening := _FENCE.match(line):
            fence = opening[0]
            continue
        above_offset = text.rfind("\n", 0, max(offset - 1, 0)) + 1
        raw_above = text[above_offset:offset]
        above = raw_above.strip()
        if hashes := _HASHES.match(line):
            yield _Found(
                Heading(
                    offset,
                    _tidy(hashes[2].rstrip("#") if line.rstrip("#").endswith(" ") else hashes[2]),
                    len(hashes[1]),
                )
            )
        elif _UNDERLINE.fullmatch(line):
            if above[:1].isalnum() and len(above) <= _MAX_TITLE_CHARS:
                yield _Found(Heading(above_offset, _tidy(above), 1 if line[0] == "=" else 2))
        elif (above and marks_wraps and raw_above.endswith("\r\n")) or _LEADS_TO_REFERENCE.search(above[-20:]):
            continue
        elif provision := _PROVISION.match(text, start):
            if not _FOLLOWS_REFERENCE.match(text, provision.end()):
                title = f"{provision['label']} {provision['number']}{provision['suffix']}"
                yield _Found(Heading(offset, title, PROVISION_LEVEL), int(provision["number"]), doubtful=bool(above))
        elif not _UNDERLINE.fullmatch(_line_at(text, start + len(line) + 1)) and (titled := _titled(text, start, line)):
            yield _Found(Heading(offset, *titled))


def _titled(text: str, start: int, line: str) -> tuple[str, int] | None:
    """The title and level of a chapter or a numbered heading."""
    if len(line) > _MAX_TITLE_CHARS:
        return None
    if unnumbered := _UNNUMBERED.fullmatch(line):
        named_above = _DIVISION.search(text[max(start - 20, 0) : start])
        return None if named_above else (unnumbered[1], 2)
    if division := _DIVISION.match(text, start):
        if _FOLLOWS_REFERENCE.match(division["name"]):
            return None
        name = division["name"].strip(" \t\xa0.:-–—") or _name_below(text, division.end())
        return _tidy(f"{division['label']} {division['number']} {name}"), _DIVISIONS[division["label"].lower()]
    decimal = _DECIMAL.fullmatch(line)
    if decimal and not decimal[2][0].islower() and not line.endswith((".", ",", ";")) and len(line) <= 100:
        return _tidy(line), min(decimal[1].count(".") + 1, 6)
    return None


def _name_below(text: str, offset: int) -> str:
    """A chapter's name stands on the lines under its number, up to a blank line or the first provision."""
    name: list[str] = []
    for line in text[offset : offset + 2 * _MAX_TITLE_CHARS].strip().splitlines()[:3]:
        line = line.strip()
        if not line[:1].isalpha() or _PROVISION.match(line) or _DIVISION.match(line) or line.endswith("."):
            break
        name.append(line)
    return " ".join(name) if sum(map(len, name)) <= _MAX_TITLE_CHARS else ""


def _line_at(text: str, start: int) -> str:
    end = text.find("\n", start)
    return text[start : end if end >= 0 else len(text)].rstrip()


def _tidy(title: str) -> str:
    return " ".join(title.split())[:_MAX_TITLE_CHARS]
