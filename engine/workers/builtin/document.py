"""One source as the worker sees it: a name, and the paragraphs worth quoting, each under its headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import groupby

from ....corpus.outline import PROVISION_LEVEL, Heading, headings
from ...evidence.chain import Passage, Source
from ...evidence.dates import dates_in
from ...evidence.figures import figures
from ...evidence.passages import ITEM_MARK, passages
from ...evidence.sentences import sentences
from . import wording
from .wording import content_terms

_NUMBERING = re.compile(
    r"^(?:(?:ภาค|บรรพ|ลักษณะ|หมวด|หมวดที่|บทที่|ส่วนที่|Part|Chapter|Appendix) ?[\dIVXLC/]+[.:]?"
    r"|[A-Z]?[\d.]*\d\.?|[A-Z]\.)(?:\s+|$)"
)
_SITE_SEPARATOR = re.compile(r" [-|–—·] |(?<=[ก-๎])-(?=\S)")
_FINISHED = re.compile(r"""[.!?:;。！？]["'”’)\]]*$""")
_UNPUNCTUATED_SCRIPT = re.compile("[ก-๎\u0e80-\u0eff]")
_SCHEME = re.compile(r"\bhttps?://")
_FEWEST_PROVISIONS = 4
_MOST_SHORT_LINES = 40
_LONGEST_NAME = 90
_LONGEST_WHOLE_LIST = 1_600


@dataclass(eq=False)
class Paragraph:
    """A passage that can be quoted."""

    document: "Document" = field(repr=False)
    passage: Passage
    prose: str
    """Without its provision number and footnote marks."""
    lines: tuple[str, ...]
    """The list, table or code that it leads in."""
    headings: tuple[str, ...]
    """Outermost first, without their numbers."""
    provision: str
    previous: "Paragraph | None" = field(repr=False)
    """The paragraph before it in the same provision or section."""
    opens_section: bool
    position: int
    """How many narrative paragraphs of its document come before it."""

    def __post_init__(self) -> None:
        self.text = "\n".join((self.prose, *self.lines)).strip()
        self.terms = content_terms(_SCHEME.sub("", self.text))
        self.counts = Counter(self.terms)
        self.spaced = f" {' '.join(self.terms)} "
        label = wording.ENTRY.match(self.prose)
        self.entry: str = label[1] if label else self.previous.entry if self.previous else ""
        """In a list of settings or options, the one that it describes."""

    def holds(self, phrase: Sequence[str]) -> bool:
        return f" {' '.join(phrase)} " in self.spaced

    def cites(self, other: "Paragraph") -> bool:
        return other.provision.partition(" ")[2] in wording.PROVISION_REFERENCE.findall(self.text)

    @cached_property
    def views(self) -> list[frozenset[str]]:
        """The terms of each thing it says: its lead-in with one item at a time."""
        lead = frozenset(content_terms(self.prose)) if self.lines else frozenset(self.counts)
        return [lead.union(content_terms(line)) for line in self.lines] or [lead]

    @property
    def is_narrative(self) -> bool:
        """Not a table, nor a few words around some code."""
        return len(self.prose) > 100 or not (self.lines and self.lines[0].startswith(("|", "```")))

    @property
    def leans_on_context(self) -> bool:
        """Whether it opens with "This…". Atop a page, or in a text with no sections, that is the text's subject."""
        return self.document.has_sections and self.position > 0 and not self.provision and wording.dangles(self.prose)

    @property
    def citations(self) -> int:
        """How many other paragraphs rely on its provision."""
        return self.document.citations[self.provision.partition(" ")[2]]

    @property
    def basis(self) -> "Paragraph | None":
        """The first paragraph of its provision, if it cannot be understood without that."""
        if not (self.provision and self.previous and wording.REFERS_WITHIN_PROVISION.search(self.prose)):
            return None
        first = self.previous
        while first.previous:
            first = first.previous
        return first

    @cached_property
    def proviso(self) -> "Paragraph | None":
        """The next paragraph of its provision, if that makes an exception to it."""
        following = (p for p in self.document.paragraphs if p.previous is self) if self.provision else ()
        return next((p for p in following if wording.PROVISO.match(p.prose)), None)

    @cached_property
    def defines(self) -> str:
        """The term of which it is the definition, if any."""
        found = next(filter(None, (pattern.match(self.prose) for pattern in wording.DEFINITIONS)), None)
        if not found or wording.dangles(self.prose):
            return ""
        return found[1] if content_terms(found[1].split()[0]) else ""

    @property
    def full_name(self) -> str:
        """What the defined term stands for, if it is only short for a longer name, as "the Fund" is."""
        meaning = self.prose.partition("หมายความว่า")[2].strip()
        terms = len(content_terms(self.defines))
        is_short_form = terms == 1 or (terms == 2 and len(meaning) < 60)
        return meaning if is_short_form and meaning.startswith(self.defines) else ""

    @cached_property
    def amounts(self) -> list[str]:
        """The rates, sums and periods that it states."""
        return [figure.text for figure in figures(wording.PROVISION_REFERENCE.sub("", self.text[:1500])) if figure.unit]

    @cached_property
    def effective(self) -> date | None:
        """The date from which it says that something applies."""
        cue = wording.TAKES_EFFECT.search(self.text)
        return next(iter(dates_in(self.text[cue.start() : cue.end() + 50])), None) if cue else None


class Document:
    def __init__(self, source: Source) -> None:
        self.source = source
        outline = [heading for heading in headings(source.text) if not _is_command(heading)]
        provisions = [heading for heading in outline if heading.level == PROVISION_LEVEL]
        self.is_statute = len(provisions) >= _FEWEST_PROVISIONS
        head = " ".join(source.text[:1500].split())
        self.statute = wording.STATUTE_NAME.search(head[:400]) if self.is_statute else None
        self.name = _statute_name(self.statute) if self.statute else _page_name(source.title, outline)
        self.paragraphs = list(self._paragraphs(outline, _body(source.text, provisions if self.is_statute else [])))
        self.has_sections = len({paragraph.headings for paragraph in self.paragraphs}) > 2
        self.title_terms = frozenset(content_terms(self.statute["subject"] if self.statute else self.name))
        self.holding: dict[str, list[Paragraph]] = {}
        for paragraph in self.paragraphs:
            for term in paragraph.counts:
                self.holding.setdefault(term, []).append(paragraph)

    @property
    def is_report(self) -> bool:
        """A dated piece with no sections, such as a news item."""
        return bool(self.source.published) and not (self.is_statute or self.has_sections) and len(self.paragraphs) < 40

    @cached_property
    def citations(self) -> Counter[str]:
        """How often each of its provisions is relied on by the others, penalties aside."""
        return Counter(
            number
            for paragraph in self.paragraphs
            if not any(map(wording.PENALTY_HEADING.search, paragraph.headings))
            for number in set(wording.PROVISION_REFERENCE.findall(paragraph.text))
        )

    def _paragraphs(self, outline: Sequence[Heading], body: Sequence[Passage]) -> Iterator[Paragraph]:
        waiting = list(reversed(outline))
        above: list[Heading] = []
        previous: Paragraph | None = None
        opens_section, position = True, 0
        seen = {self.name, self.source.title}
        for passage in body:
            while waiting and waiting[-1].offset <= passage.start:
                heading = waiting.pop()
                above = [*(outer for outer in above if outer.level < heading.level), heading]
                previous, opens_section = None, opens_section or heading.level < PROVISION_LEVEL
            provision = above[-1].text if above and above[-1].level == PROVISION_LEVEL else ""
            titles = tuple(filter(None, (_unnumbered(h.text) for h in above if h.level < PROVISION_LEVEL)))
            for part in [passage.text] if provision else _apart(passage.text):
                prose, lines = _split(part, provision)
                if part in seen or _unnumbered(prose) in titles or not self._quotable(prose, lines):
                    continue
                seen.add(part)
                previous = Paragraph(self, passage, prose, lines, titles, provision, previous, opens_section, position)
                if provision or previous.is_narrative:
                    opens_section, position = False, position + 1
                yield previous

    def _quotable(self, prose: str, lines: Sequence[str]) -> bool:
        """Menus, captions, datelines and repeated headlines are short, or are not sentences."""
        if len(lines) > _MOST_SHORT_LINES and sum(map(len, lines)) < 45 * len(lines):
            return False
        if lines and not lines[0].startswith("```") and sum(map(len, lines)) > 45 * len(lines):
            return True
        if not self.is_statute and len(prose) < 300 and all(map(wording.POINTS_ELSEWHERE.search, sentences(prose))):
            return False
        if self.is_statute and wording.FORMALITY.search(prose):
            return False
        if not self.is_statute and len(prose) < 250 and prose[:30] in self.source.title:
            return len(prose) > 60 and bool(_FINISHED.search(prose) or prose.startswith(self.source.title[:30]))
        if _UNPUNCTUATED_SCRIPT.search(prose):
            return len(prose) >= (30 if self.is_statute or lines else 60)
        return len(prose) > 200 or (len(prose.encode()) >= 30 and bool(_FINISHED.search(prose)))


def _body(text: str, provisions: Sequence[Heading]) -> Sequence[Passage]:
    """Of a Thai statute, the enacted text: not the ceremony before it, nor the amending Acts and notes after it."""
    whole = passages(text)
    parts = groupby(whole, lambda passage: bool(wording.COUNTERSIGNATURE.match(passage.text)))
    runs = [list(run) for signed, run in parts if not signed]
    if not provisions or len(runs) < 2:
        return whole
    starts = {heading.text for heading in provisions}
    longest = max(runs, key=lambda run: len({passage.heading for passage in run} & starts))
    first = next((heading.offset for heading in provisions if heading.offset >= longest[0].start), 0)
    return [passage for passage in longest if passage.start >= first]


def _is_command(heading: Heading) -> bool:
    """A root prompt, as in "# mount -a", reads as a Markdown heading."""
    return heading.level == 1 and bool(re.match(r"[a-z./]\S* .*[-/]", heading.text))


def _apart(text: str) -> list[str]:
    """The items of a long list are about different things, and so are the rows of a long table."""
    if len(text) <= _LONGEST_WHOLE_LIST or "```" in text:
        return [text]
    parts: list[str] = []
    head = ""
    for line in text.split("\n"):
        if line.startswith("|") and not head:
            head = line
        elif line.startswith("|"):
            parts.append(f"{head}\n{line}")
        elif parts and len(line) < 120 and parts[-1].partition("\n")[0].endswith(":"):
            parts[-1] += f"\n{line}"
        else:
            parts.append(line[mark.end() :] if (mark := ITEM_MARK.match(line)) else line)
    return parts


def _split(text: str, provision: str) -> tuple[str, tuple[str, ...]]:
    first, *rest = text.split("\n")
    if first.startswith(("|", "```")) or (rest and ITEM_MARK.match(first)):
        first, rest = "", [first, *rest]
    if not (rest and rest[0].startswith("```")):
        rest = [wording.FOOTNOTE_MARK.sub("", line) for line in rest]
    prose = wording.FOOTNOTE_MARK.sub("", first).removeprefix("- ")
    return prose.removeprefix(provision).lstrip(" .:—" if provision else " :"), tuple(rest)


def _unnumbered(heading: str) -> str:
    return _NUMBERING.sub("", wording.FOOTNOTE_MARK.sub("", heading)).strip(" ¶#:.")


def _page_name(title: str, outline: Sequence[Heading]) -> str:
    """The title without the site's name, or the first heading if that says the same in full."""
    pieces = _SITE_SEPARATOR.split(title)
    name = _unnumbered(pieces[0] if title.removeprefix(pieces[0]).startswith(" ") else max(pieces, key=len))
    fuller = (_unnumbered(heading.text) for heading in outline[:2] if name in heading.text and heading.text != title)
    name = next(fuller, name)
    return name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME].rsplit(" ", 1)[0] + "…"


def _statute_name(found: re.Match[str]) -> str:
    return found["kind"] + found.string[found.start("subject") : found.end()]
