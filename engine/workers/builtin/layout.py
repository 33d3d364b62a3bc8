"""Excerpts as cited Markdown, saying where each comes from."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import groupby

from ...evidence.chain import Claim
from ...evidence.markup import escape
from .document import Document
from .excerpts import Excerpt
from .wording import PLAIN_HEADING, labels

_BULLET = re.compile(r"^(?:[-*+•●▪–]|\d{1,2}\.) +")
_THAI_MONTHS = "มกราคม กุมภาพันธ์ มีนาคม เมษายน พฤษภาคม มิถุนายน กรกฎาคม สิงหาคม กันยายน ตุลาคม พฤศจิกายน ธันวาคม"


class Layout:
    """One part of a page: its Markdown, and the claims that it cites."""

    def __init__(self, lang: str, products: Mapping[Document, str]) -> None:
        self._lang, self._products = lang, products
        self._blocks: list[str] = []
        self._claims: dict[Claim, None] = {}

    @property
    def markdown(self) -> str:
        return "\n\n".join(self._blocks)

    @property
    def claims(self) -> tuple[Claim, ...]:
        return tuple(self._claims)

    def attributed(self, quotes: Sequence[Excerpt], title: str = "") -> None:
        """Each under the name of its Act or product, for a part with no headings."""
        named = None
        for quote in quotes:
            document = quote.paragraph.document
            is_new = document is not named and _name(document).casefold() != title.casefold()
            self._quote(quote, source=_name(document) if is_new else "")
            named = document

    def grouped(self, quotes: Sequence[Excerpt], depth: int, title: str) -> None:
        """Under a heading for each source, the leading source first, and in that source's order."""
        groups: dict[str, list[Excerpt]] = {}
        for quote in quotes:
            groups.setdefault(self.origin(quote, title), []).append(quote)
        if depth == 2 and len(groups) == 1:
            groups = _by_heading(*groups.popitem(), title)
        for origin, group in sorted(groups.items(), key=lambda item: bool(item[0])):
            if depth == 2 or (origin and (len(groups) > 1 or group[0].paragraph.document.statute or self._products)):
                self._blocks.append(f"{'#' * depth} {escape(origin or labels(self._lang).more)}")
            for quote in _in_reading_order(group):
                self._quote(quote)

    def timeline(self, quotes: Sequence[Excerpt]) -> None:
        self._blocks.append("\n".join(f"- {self._date(quote)}{self._prose(quote)}" for quote in quotes))

    def table(self, head: Sequence[str], rows: Mapping[str, Sequence[Excerpt]]) -> None:
        lines = [_row(list(map(escape, head))), _row(["---"] * len(head))]
        lines += [_row([escape(aspect), *map(self._prose, cells)]) for aspect, cells in rows.items()]
        self._blocks.append("\n".join(lines))

    def origin(self, quote: Excerpt, title: str) -> str:
        document = quote.paragraph.document
        if document.is_report:
            return labels(self._lang).reports
        if document.is_statute:
            return document.name
        product = self._products.get(document, "")
        name = "" if title.casefold().endswith(document.name.casefold()) else document.name
        if name.endswith("…") or PLAIN_HEADING.fullmatch(name):
            name = ""
        if product not in f"{title} {name}":
            return f"{product}: {name}" if name else product
        return name

    def _quote(self, quote: Excerpt, source: str = "") -> None:
        paragraph = quote.paragraph
        # Every paragraph names its provision, because a later run may put another one above it.
        label = " ".join(filter(None, (source, paragraph.provision)))
        lead = f"**{escape(label)}**{' ' if paragraph.provision else ' — '}" if label else self._date(quote)
        if quote.statements:
            self._blocks.append(lead + self._prose(quote))
        for is_row, lines in groupby(quote.lines, lambda line: line.startswith("|")):
            self._blocks.append("\n".join((self._rows if is_row else self._items)(list(lines), quote)))

    def _prose(self, quote: Excerpt) -> str:
        return " ".join(f"{escape(text)} {self._cite(text.removeprefix('… '), quote)}" for text in quote.statements)

    def _items(self, lines: Sequence[str], quote: Excerpt) -> list[str]:
        items = []
        for line in lines:
            text = line[3:] if line.startswith("```") else _BULLET.sub("", line)
            items.append(f"- {f'`{text}`' if line.startswith('```') else escape(text)} {self._cite(text, quote)}")
        return items

    def _rows(self, lines: Sequence[str], quote: Excerpt) -> list[str]:
        head, *rows = ([escape(cell) for cell in line.strip("| ").split(" | ")] for line in lines)
        cited = [[*row[:-1], f"{row[-1]} {self._cite(line, quote)}"] for row, line in zip(rows, lines[1:], strict=True)]
        return [_row(head), _row(["---"] * len(head)), *map(_row, cited)]

    def _cite(self, text: str, quote: Excerpt) -> str:
        claim = Claim(text, text, quote.paragraph.passage, quote.paragraph.document.source)
        self._claims[claim] = None
        return f"[c:{claim.id}]"

    def _date(self, quote: Excerpt) -> str:
        document = quote.paragraph.document
        day = document.source.published
        if not (day and document.is_report):
            return ""
        return f"**{_spelled(day, self._lang)}** — "


def _by_heading(origin: str, quotes: Sequence[Excerpt], title: str) -> dict[str, list[Excerpt]]:
    """A note from a single source is divided as that source is, where a part of it gives enough to stand alone."""
    counts = Counter(heading for quote in quotes for heading in quote.paragraph.headings[-1:])
    own = {heading for heading, count in counts.most_common(3) if count > 1 and heading not in f"{title} {origin}"}
    groups: dict[str, list[Excerpt]] = {}
    for quote in _in_reading_order(quotes):
        parts = (origin, *own.intersection(quote.paragraph.headings[-1:]))
        groups.setdefault(": ".join(filter(None, parts)), []).append(quote)
    return groups


def _name(document: Document) -> str:
    """What a cited sentence may call its source: only words that the source's title bears out."""
    has_short_title = not document.is_report and len(document.source.title) <= 60
    if not (document.is_statute or document.has_sections or has_short_title) or PLAIN_HEADING.fullmatch(document.name):
        return ""
    title = "".join(document.source.title.split())
    names = (document.name, document.source.title.partition(" - ")[0])
    return next((name for name in names if "".join(name.split()) in title and len(name) < 120), "")


def _spelled(day: date, lang: str) -> str:
    return f"{day.day} {_THAI_MONTHS.split()[day.month - 1]} {day.year + 543}" if lang == "th" else day.isoformat()


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _in_reading_order(quotes: Sequence[Excerpt]) -> list[Excerpt]:
    """News newest first; anything else as its source has it."""
    documents = list(dict.fromkeys(quote.paragraph.document for quote in quotes))
    documents.sort(key=lambda d: d.source.published if d.is_report and d.source.published else date.max, reverse=True)
    return sorted(quotes, key=lambda q: (documents.index(q.paragraph.document), q.paragraph.passage.start))
