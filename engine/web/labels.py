"""A page's title and date of publication."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

from ...corpus.formats.html_tree import Element, one_line, text_of
from ..evidence.dates import dates_in
from .addresses import domain

_LONGEST_TITLE = 200
_OPENING_LINES = 8
_DATE_FIELDS = (
    "article:published_time", "datepublished", "og:published_time", "citation_publication_date", "citation_date",
    "dcterms.issued", "dc.date.issued", "publish-date", "publishdate", "publish_date", "pubdate", "dc.date",
    "dcterms.date", "date",
)  # fmt: skip
_LINKED_DATA_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{8,60})"')
_MARKED_DATES = (
    "//*[@itemprop='datePublished'] | //time[@pubdate or contains(concat(' ', @class, ' '), ' published ')]"
    " | //header[h1]//time[not(contains(@class, 'updated') or contains(@class, 'modified'))]"
)
_HOME_NAMES = (
    "//*[@rel='home' or @rel='start' or @accesskey='h']/@title"
    " | //a//img[contains(@class, 'logo') or contains(@id, 'logo')]/@alt"
)
_HOME_WORDS = re.compile(r"\b(logo|home( ?page)?)\b|หน้าแรก|หน้าหลัก|โลโก้", re.I)
_LONGEST_SITE_NAME = 60
_SEPARATOR = re.compile(r" (?:[|\-–—·•»]|::) ")
_ANY_SEPARATOR = re.compile(r" ?(?:[|\-–—·•»]|::) ?")
_PUBLISHED = re.compile(r"(^|^- |[|·•] ?)(first )?(published|posted|(วันที่)?เผยแพร่|โพสต์|ประกาศเมื่อ|วันที่ลงข่าว)", re.I)
_BYLINE = re.compile(r"(?:^|(?<=[ |·•]))(?:by |โดย)[^\d|·•,]{1,50}(?:[|·•,]| on |$)", re.I)
_AROUND_A_DATE = re.compile(
    r"\b(date|on|at|of|[ap]\.?m|utc|gmt|ict|[ecmp][sd]?t|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|views?"
    r"|min read)\b|(?<=\d)(st|nd|rd|th)\b|(วัน)?(จันทร์|อังคาร|พุธ|พฤหัสบดี|ศุกร์|เสาร์|อาทิตย์)(ที่)?|(เมื่อ)?วันที่|เมื่อ|เวลา"
    r"|[พค]\.ศ\.|(?<=[\d ])น\.|เข้าชม|ครั้ง",
    re.I,
)
_WORD = re.compile(r"[A-Za-zก-๎][A-Za-zก-๎.]*")
_SHORT_TITLE = re.compile(r'(?:มาตรา|ข้อ) ?[1๑]\D{0,50}นี้ ?เรียกว่า ?[“"]?([^“”"]{10,160}?[\d๐-๙]{4})')
_GAZETTE_HEADER = re.compile(r"หน้า ?\d+$|เล่ม ?\d+.*ราชกิจจานุเบกษา")


@dataclass(frozen=True)
class Labels:
    """What the page's markup says of it."""

    title: str
    site_names: frozenset[str]
    stated_dates: tuple[str, ...]
    is_wiki: bool
    site: str

    @classmethod
    def of(cls, root: Element, url: str) -> Self:
        meta: dict[str, str] = {}
        for tag in root.iter("meta"):
            name = tag.get("property") or tag.get("name") or tag.get("itemprop") or ""
            meta.setdefault(name.lower(), one_line(tag.get("content", "")))
        title = next(map(text_of, root.xpath("//title[not(ancestor::svg)]")), "")
        site = domain(url)
        site_names = frozenset(map(_squashed, (meta.get("og:site_name", ""), site, site.partition(".")[0])))
        shared_title = meta.get("og:title", "")
        if shared_title and (not title or _squashed(title) in site_names):
            title = shared_title
        scripts = (script.text or "" for script in root.iterfind(".//script[@type='application/ld+json']"))
        dates = (
            *(meta[name] for name in _DATE_FIELDS if name in meta),
            *(found.replace("\\/", "/") for script in scripts for found in _LINKED_DATA_DATE.findall(script)[:1]),
            *(tag.get("datetime") or tag.get("content") or text_of(tag) for tag in root.xpath(_MARKED_DATES)[:1]),
        )
        stated = (meta.get("og:site_name"), meta.get("application-name"), *root.xpath(_HOME_NAMES))
        names = (one_line(_HOME_WORDS.sub("", name or "")) for name in stated)
        name = next((name for name in names if 0 < len(name) <= _LONGEST_SITE_NAME), "")
        return cls(title[:1000], site_names, dates, meta.get("generator", "").startswith("MediaWiki"), name)

    def titled(self, text: str, surroundings: set[str]) -> tuple[str, str]:
        """The title without the site's name, and the text without a first line that only repeats the two."""
        lines = [line.lstrip("# ") for line in text[:5000].splitlines() if line][:_OPENING_LINES]
        if headline := self._headline_among(lines):
            repeats = lines[0] != headline and lines[0].startswith(self.title) and len(lines[0]) < len(headline) + 60
            return headline[:_LONGEST_TITLE], text.partition("\n\n")[2] if repeats else text
        return self._without_site(surroundings)[:_LONGEST_TITLE] or opening_title(lines), text

    def published(self, opening: list[str]) -> date | None:
        if self.is_wiki:
            # A wiki states the day the article was begun, which says nothing of its text.
            return None
        return next(filter(None, map(_date_of, self.stated_dates)), None) or dateline(opening)

    def _headline_among(self, lines: list[str]) -> str:
        """An opening line that is one side of the title. The title's end may have been cut off."""
        matches = [
            line
            for separator in _ANY_SEPARATOR.finditer(self.title)
            for before, after in [(self.title[: separator.start()], self.title[separator.end() :])]
            for line in lines
            if line in (before, after) or (len(after) > 25 and line.startswith(after) and len(line) < _LONGEST_TITLE)
        ]
        return max((line for line in matches if _squashed(line) not in self.site_names), key=len, default="")

    def _without_site(self, surroundings: set[str]) -> str:
        title = self.title
        while separators := list(_SEPARATOR.finditer(title)):
            first, last = separators[0], separators[-1]
            head, tail = title[: first.start()], title[last.end() :]
            if _squashed(tail) in self.site_names:
                title = title[: last.start()]
            elif _squashed(head) in self.site_names:
                title = title[first.end() :]
            elif tail.lower() in surroundings or ("|" in last[0] and len(tail) < last.start()):
                title = title[: last.start()]
            else:
                break
        return title


def opening_title(lines: list[str]) -> str:
    """For a document without markup: its first line, with the next ones while it is too short to be a name."""
    title = ""
    for line in lines[:_OPENING_LINES]:
        if _GAZETTE_HEADER.match(line) or not any(map(str.isalpha, line)):
            continue
        if len(title) > 25 or (title and len(line) > 60):
            break
        title = f"{title} {line.lstrip('# ')}".strip()
    return title[:_LONGEST_TITLE]


def short_title(text: str) -> str:
    """The name that a law gives itself, which is the one to cite it by."""
    found = _SHORT_TITLE.search(one_line(text[:3000]))
    return found[1].strip() if found else ""


def dateline(lines: list[str]) -> date | None:
    """A date that stands alone near the top, or is labelled as the publication's; never one in a sentence."""
    for line in lines[:_OPENING_LINES]:
        if line.startswith("```"):
            break
        if len(line) > 160 or line.startswith("#"):
            continue
        if label := _PUBLISHED.search(line):
            line = line[label.end() :]
        elif line.startswith("|"):
            continue
        found = _date_of(line)
        if found and (label or _GAZETTE_HEADER.match(line) or _is_only_a_date(_BYLINE.sub(" ", line))):
            return found
    return None


def _is_only_a_date(line: str) -> bool:
    words = _WORD.findall(_AROUND_A_DATE.sub(" ", line))
    # One word may be left, if it is the month: then the date goes when it does.
    return not words or (len(words) == 1 and not dates_in(line.replace(words[0], "?")))


def _date_of(text: str) -> date | None:
    found = dates_in(re.sub(r"(?<=\d)T(?=\d)", " ", text[:200]))
    # Systems write year 1 or 1970 for no date; a later day than today's, in any time zone, is not a publication's.
    is_real = found and found[0] != date(1970, 1, 1) and date(1500, 1, 1) < found[0] <= date.today() + timedelta(days=1)
    return found[0] if is_real else None


def _squashed(name: str) -> str:
    return re.sub(r"[\s.-]", "", name.lower()).removeprefix("www")
