"""The ideas that deserve a note, named as the sources name them: headings, defined terms, names and themes."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from . import wording
from .document import Document, Paragraph
from .library import Library
from .matching import Scores
from .wording import content_terms

Origin = Literal["asked", "defined", "heading", "title", "name", "theme"]
_PREFERRED: tuple[Origin, ...] = ("asked", "defined", "title", "heading", "name", "theme")
_ABBREVIATED = re.compile(r"(.+?) \(([^)]{2,12})\)")
_NOT_A_NAME = re.compile(
    r"ฯ|\d\.\d|^พนักงานเจ้าหน้าที่$|[?!:“”\"…=(){}<>]|[ก-๎] +[ก-๎]|^(?:how|why|what|when|where)\b|^\W|^\d"
    r"|\b(?-i:it|you|your)\b|^List of |\brelease history",
    re.I,
)
_PADDING = re.compile(
    r"^The (?=[A-Z])|^An? (?:[\w-]+ )?(?:Discussion|Guide|Look) (?:of|to|at) "
    r"| (?:Considerations|Basics|Overview|Issues|Details|[Dd]ocumentation)$"
)
_BETWEEN_LISTED = r"(?:,? |,? and |,? or | ?และ| ?หรือ)"
_LONGEST_NAME_TERMS = 7
_RARE = 5


@dataclass(eq=False)
class Concept:
    title: str
    key: tuple[str, ...]
    origin: Origin
    aliases: tuple[str, ...] = ()
    openers: list[Paragraph] = field(default_factory=list, repr=False)
    """The first paragraph under each heading that names it."""
    section: list[Paragraph] = field(default_factory=list, repr=False)
    """Every paragraph under such a heading."""
    about: Scores = field(default_factory=dict, repr=False)
    """How much each paragraph is about it, from 0 to about 1."""

    def introduced_by(self, paragraph: Paragraph) -> float:
        """How well a paragraph would open a note on it; 1 is ordinary."""
        if self.origin == "title" and not paragraph.position and paragraph in self.section:
            return 8
        if content_terms(paragraph.defines) == self.key or paragraph.prose.lower().startswith(
            f"{self.title.lower()} is the "
        ):
            return 5
        if paragraph.basis or paragraph.document.is_report:
            return 0.5
        return 3 if paragraph in self.openers else 1


def names_in(paragraph: Paragraph) -> Iterator[tuple[str, Origin]]:
    """The names that a paragraph gives or stands under."""
    document = paragraph.document
    found: list[tuple[str, Origin]] = [(heading, "heading") for heading in map(_subject_of, paragraph.headings[-2:])]
    if not document.is_statute:
        proper = (name["english"] or name[0] for name in wording.PROPER_NAME.finditer(paragraph.prose))
        # "Whether Soldiers" is only the start of a title.
        found.extend((name, "name") for name in proper if content_terms(name.split()[0]))
    if paragraph.defines:
        found.append((_in_full(paragraph), "defined"))
    if not document.is_statute and not document.is_report:
        found.append((_subject_of(document.name), "title"))
    return ((name, origin) for name, origin in found if _is_name(name))


def concepts(
    library: Library, relevant: Iterable[Paragraph], asked: Sequence[str], articles: Sequence[Document]
) -> list[Concept]:
    """Every concept that is `asked` for, or that a `relevant` paragraph names or stands under."""
    relevant = list(relevant)
    documents = dict.fromkeys(paragraph.document for paragraph in relevant)
    proposed: list[tuple[str, Origin]] = [(name, "asked") for name in asked]
    proposed += [named for document in documents for paragraph in document.paragraphs for named in names_in(paragraph)]
    proposed.extend((theme, "theme") for article in articles for theme in _themes(article, library))
    headings = {_subject_of(heading) for p in relevant for heading in (*p.headings, p.document.name)}
    said = "".join(paragraph.spaced for paragraph in relevant)
    found: dict[tuple[str, ...], Concept] = {}
    for name, origin in sorted(dict.fromkeys(proposed), key=lambda pair: _PREFERRED.index(pair[1])):
        title, *aliases = match.groups() if (match := _ABBREVIATED.fullmatch(name)) else (name,)
        key = content_terms(title)
        if key in found:
            found[key].aliases = tuple(dict.fromkeys((*found[key].aliases, *aliases)))
        elif origin == "name" and any(other[: len(key)] == key for other in found):
            continue
        elif key and (origin == "asked" or name in headings or f" {' '.join(key)} " in said):
            found[key] = Concept(_capitalised(title), key, origin, (*aliases,))
    terms = [concept for concept in found.values() if concept.origin in ("asked", "defined")]
    sections = _sections(library.documents)
    for concept in found.values():
        concept.about = _aboutness(concept, library, terms, sections)
        if concept.origin == "theme":
            concept.about = {p: about for p, about in concept.about.items() if p.document in articles}
    _share_out(list(found.values()), library)
    return [concept for concept in found.values() if concept.about]


def _themes(article: Document, library: Library) -> Iterator[str]:
    """In a text with no headings: the nouns that a few of its paragraphs dwell on, and other sources hardly use."""
    nouns = {noun for paragraph in article.paragraphs for noun in wording.NOUN_PHRASE.findall(paragraph.prose)}
    for noun in sorted(nouns):
        key, everywhere = _key(noun), library.holding(_key(noun))
        mentions = [p.prose.lower().count(noun) for p in everywhere if p.document is article]
        elsewhere = (len(everywhere) - len(mentions)) / len(library.paragraphs)
        is_own = 8 * elsewhere < len(mentions) / len(article.paragraphs) <= 0.4
        if is_own and len(key) == len(noun.split()) and sum(mentions) >= max(3, 1.3 * len(mentions)):
            yield noun


def _share_out(rivals: Sequence[Concept], library: Library) -> None:
    """A paragraph that names several concepts is about the rarest: a rule on severance also mentions wages."""
    rarity = {concept: min(library.weight(concept.key), _RARE) for concept in rivals}
    strongest: Scores = {}
    for concept in rivals:
        for paragraph, about in concept.about.items():
            strongest[paragraph] = max(strongest.get(paragraph, 0), about * rarity[concept])
    for concept in rivals:
        concept.about = {p: a * (a * rarity[concept] / strongest[p]) ** 0.7 for p, a in concept.about.items()}


def worth_a_note(candidates: Sequence[Concept], relevance: Scores, library: Library) -> dict[Concept, float]:
    """How much each concept matters to the paragraphs that answer the question, highest first."""
    worth = {}
    for concept in candidates:
        support = sorted((score * min(concept.about.get(p, 0), 1) for p, score in relevance.items()), reverse=True)
        total = sum(value / (1 + rank / 3) for rank, value in enumerate(support))
        if concept.origin == "name":
            is_dwelt_on = any(paragraph.text.count(concept.title) > 1 for paragraph in relevance)
            total *= 0.55 if is_dwelt_on and sum(map(bool, support)) > 2 else 0
        worth[concept] = total * _specificity(concept, library)
    return dict(sorted(worth.items(), key=lambda item: -item[1]))


def _specificity(concept: Concept, library: Library) -> float:
    """A word on every other line of its source, such as a party to a contract, is the setting and not a subject."""
    if concept.origin == "theme":
        return 2
    spread = Counter(paragraph.document for paragraph in library.holding(concept.key))
    share = max((count / max(len(document.paragraphs), 60) for document, count in spread.items()), default=0)
    if concept.openers and not concept.openers[0].provision:
        is_detail = min(len(paragraph.headings) for paragraph in concept.openers) > 3
        return (0.5 if is_detail else 1) * min(0.4 + sum(concept.about.values()) / 12, 1.2)
    is_everywhere = concept.origin == "name" and len(spread) > max(5, len(library.documents) / 3)
    if is_everywhere or (share > 0.2 and len(concept.key) < 3 and not concept.openers):
        return 0.1
    # A term that other sources have taken up matters more than one that its Act coined for its own use.
    return min(library.weight(concept.key), _RARE) / _RARE * (0.8 + 0.3 * math.log(max(len(spread), 1)))


def _is_name(name: str) -> bool:
    name = match[1] if (match := _ABBREVIATED.fullmatch(name)) else name
    if wording.PLAIN_HEADING.fullmatch(name) or wording.SIDE_HEADING.search(name) or _NOT_A_NAME.search(name):
        return False
    return 3 <= len(name) <= 60 and 0 < len(_key(name)) <= _LONGEST_NAME_TERMS


def _subject_of(heading: str) -> str:
    return _PADDING.sub("", heading)


def _in_full(definition: Paragraph) -> str:
    """The defined name, or nothing for a person or an office-holder, who is no idea."""
    return "" if wording.DEFINES_PERSON.match(definition.prose) else definition.full_name or definition.defines


_key = cache(content_terms)


def _sections(documents: Sequence[Document]) -> dict[tuple[str, bool], list[Paragraph]]:
    """The paragraphs under each heading, and whether it is the nearest one that names something."""
    sections: dict[tuple[str, bool], list[Paragraph]] = {}
    for document in documents:
        top = () if document.is_statute or document.is_report else (document.name,)
        for paragraph in sorted(document.paragraphs, key=lambda paragraph: not paragraph.is_narrative):
            path = [h for h in dict.fromkeys((*top, *paragraph.headings)) if not wording.PLAIN_HEADING.fullmatch(h)]
            for heading in path:
                sections.setdefault((heading, heading == path[-1]), []).append(paragraph)
    return sections


def _aboutness(
    concept: Concept, library: Library, terms: Sequence[Concept], sections: Mapping[tuple[str, bool], list[Paragraph]]
) -> Scores:
    name, about = f" {' '.join(concept.key)} ", {}
    # Holiday pay is a kind of pay, but a pay board is not. Thai puts the kind first, English last.
    is_kind = str.endswith if name.isascii() else str.startswith
    longer = [other for other in (f" {' '.join(t.key)} " for t in terms) if name in other and not is_kind(other, name)]
    # One common word from a heading is seldom meant in the heading's sense elsewhere.
    trust = 1 if concept.origin not in ("heading", "title") else 0.5 if len(concept.key) == 1 else 0.7
    listing = _listing(terms)
    # Thai terms are compared without their grammar words, so "working day" would match "day on which work is done".
    spelling = concept.title.removeprefix("การ") if concept.origin == "defined" and not name.isascii() else ""
    spelling = concept.title if concept.origin == "name" else spelling
    for paragraph in (paragraph for paragraph in library.holding(concept.key) if spelling in paragraph.text):
        spaced = paragraph.spaced
        for other in longer:
            spaced = spaced.replace(other, " · ")
        in_list = sum(f" {' '.join(content_terms(line))} ".count(name) for line in paragraph.lines)
        in_runs = sum(run.count(concept.title) for run in listing.findall(paragraph.text))
        mentions = spaced.count(name) - max(in_runs, 0.8 * in_list if paragraph.prose else 0)
        if mentions > 0:
            early = spaced.count(" ", 0, spaced.find(name)) < 8 and mentions >= 1
            about[paragraph] = trust * (0.7 * mentions / (mentions + 0.35) + 0.1 * early)
        if paragraph.defines and _key(paragraph.defines) == concept.key:
            about[paragraph] = 0.7
        elif paragraph.defines and paragraph in about and not _in_full(paragraph):
            del about[paragraph]
    for (heading, nearest), paragraphs in sections.items():
        key = _key(_subject_of(heading).partition(" (")[0])
        if key == concept.key:
            for place, paragraph in enumerate(paragraphs):
                leading = 0 if paragraph.provision else 0.4 / (1 + place)
                about[paragraph] = about.get(paragraph, 0) + (0.45 + leading if nearest else 0.25)
            concept.section += paragraphs
            concept.openers += paragraphs[:1] if nearest else []
        elif name in f" {' '.join(key)} ":
            boost = 0.6 if f" {' '.join(key)} " in longer else 1.35
            about.update({p: about[p] * boost for p in paragraphs if p in about and nearest})
    return about


def _listing(terms: Sequence[Concept]) -> re.Pattern[str]:
    """Finds a run of terms: "wages, overtime pay and holiday pay" says nothing about any one of them."""
    term = "|".join(map(re.escape, sorted((term.title for term in terms), key=len, reverse=True))) or "(?!)"
    return re.compile(f"(?:{term})(?:{_BETWEEN_LISTED}(?:{term}))+")


def _capitalised(name: str) -> str:
    """Plain words only: an identifier keeps its spelling."""
    return name.capitalize() if re.fullmatch("[a-z -]+", name) else name
