"""The sources of one run taken together: how rare each term is, what each source is about, and which ones lead."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import pairwise

from .document import Document, Paragraph
from .wording import OBSOLETE, content_terms

# With few paragraphs read, every word looks rare. This many unseen ones are assumed.
_UNSEEN_PARAGRAPHS = 10
_LAW_REFERENCE = re.compile(r"(?:ว่าด้วย|พระราชบัญญัติ|พระราชกำหนด|พ\.ร\.บ\.|กฎหมาย)\s*(?:การ)?(?=([ก-๎]{4,80}))")
_TIER_WEIGHT = {"primary": 1.15, "reference": 1.05, "other": 1.0}


class Library:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = [d for d in documents if d.paragraphs and not _is_superseded(d, documents)]
        self.paragraphs = [paragraph for document in self.documents for paragraph in document.paragraphs]
        self.mean_length = sum(len(paragraph.terms) for paragraph in self.paragraphs) / max(len(self.paragraphs), 1)
        self.holding = cache(self._holding)
        self.about = cache(self._about)

    def weight(self, phrase: tuple[str, ...]) -> float:
        """Inverse paragraph frequency, as in BM25 (Robertson and Zaragoza, 2009)."""
        found = len(self.holding(phrase))
        return math.log(1 + (len(self.paragraphs) + _UNSEEN_PARAGRAPHS - found) / (found + 0.5))

    def short_forms(self, text: str) -> dict[str, tuple[str, ...]]:
        """Single words that the sources use for several of `text`: initials such as WAL, or "backup" for "back up"."""
        terms = content_terms(text)
        runs = (terms[start : start + size] for size in (2, 3, 4, 5) for start in range(len(terms) - size + 1))
        initials = {"".join(term[0] for term in run): run for run in runs}
        forms = {short: run for short, run in initials.items() if short.isascii() and self.holding((*run, short))}
        for first, second in pairwise(re.findall("[a-z]{2,}", text.lower())):
            joined, run = content_terms(first + second), content_terms(f"{first} {second}")
            if joined and run and len(self.holding(joined)) > 1:
                forms[joined[0]] = run
        return forms

    def reworded(self, terms: tuple[str, ...]) -> tuple[str, ...]:
        """`terms` with the sources' usual wording for a phrase, where they use both side by side and prefer theirs."""
        for at, term in enumerate(terms[:-2]):
            rest, ours = terms[at + 1 : at + 3], self.holding(terms[at : at + 3])
            before = Counter(
                tuple(paragraph.spaced.partition(f" {' '.join(rest)} ")[0].split()[-2:])
                for paragraph in self.holding(rest)
            )
            for usual, count in before.most_common(1):
                together = sum(paragraph.holds((*usual, *rest)) for paragraph in ours)
                if term not in usual and count > before.total() / 2 and together >= max(2, len(ours) / 3):
                    return (*terms[:at], *usual, *terms[at + 1 :])
        return terms

    def _holding(self, phrase: tuple[str, ...]) -> list[Paragraph]:
        if len(phrase) == 1:
            return [paragraph for document in self.documents for paragraph in document.holding.get(phrase[0], ())]
        rarest = min((self.holding((term,)) for term in phrase), key=len, default=[])
        return [paragraph for paragraph in rarest if paragraph.holds(phrase)]

    def _about(self, name: str, rival: str = "") -> frozenset[Document]:
        """The documents that are about `name` throughout, so that their paragraphs need not repeat it."""
        mine, theirs = self._mentions(name), self._mentions(rival)
        named = {document for document in self.documents if mine[document] > 3 * theirs[document]}
        named = {document for document in named if mine[document] >= 1 + len(document.paragraphs) // 12}
        # A page of a manual may never name its product; the other pages in its folder do.
        for folder in {_folder(document) for document in named} - {""}:
            shelf = {document for document in self.documents if _folder(document) == folder}
            if len(shelf & named) >= max(2, len(shelf) * 0.4):
                named |= {document for document in shelf if not theirs[document]}
        return frozenset(named)

    def is_product(self, name: str) -> bool:
        """Whether a whole shelf of the documents is about `name`, as a manual is."""
        # Initials such as SSL run through the manuals of other things. A product's also stand in its address.
        places = (document.source.url.partition("//")[2].rpartition("/")[0] for document in self.about(name))
        if name.isupper():
            return sum(name.lower() in re.split(r"\W", place) for place in places) > max(3, len(self.about(name)) / 2)
        return sum(bool(document.paragraphs[-1].headings) for document in self.about(name)) > 3

    def in_full(self, name: str) -> str:
        """The product that `name` is short for, as Mongo is for MongoDB; otherwise `name` itself."""
        if len(name) < 5 or not name.isalpha():
            return name
        longer = re.compile(rf"\b(?:{name}|{name[:-1]}{name[-1].upper()})(?:[A-Z]{{2,3}})?\b")
        spellings = Counter(word for d in self.documents for word in dict.fromkeys(longer.findall(d.source.text)))
        return next((word for word, sources in spellings.most_common(1) if sources > 3), name)

    def is_speciality(self, term: str, document: Document) -> bool:
        """Whether `document` speaks of `term` throughout and the others hardly do."""
        here = len(document.holding.get(term, ()))
        return here >= max(8, len(document.paragraphs) / 12) and here >= 0.65 * len(self.holding((term,)))

    def _mentions(self, name: str) -> dict[Document, int]:
        phrase = content_terms(name)
        mentions = dict.fromkeys(self.documents, 0)
        for paragraph in self.holding(phrase):
            mentions[paragraph.document] += 1
        for document in self.documents if phrase else ():
            if set(phrase) <= set(content_terms(f"{document.source.title} {document.source.url.replace('.', ' ')}")):
                mentions[document] += 3 + len(document.paragraphs) // 10
        return mentions

    @cached_property
    def standing(self) -> dict[Document, float]:
        """How far each document leads, whatever the question; the highest is 1."""
        standing = {document: self._standing(document) for document in self.documents}
        highest = max(standing.values(), default=1)
        return {document: value / highest for document, value in standing.items()}

    def _is_special(self, act: Document) -> bool:
        """Special law adds words to the general law's title, or leans on that law and has its own kind of people."""
        kin = [other for other in self._citing if _subject(other) != _subject(act)]
        if any(_adds_words(_subject(act), _subject(other)) for other in kin):
            return True
        general = (other for other in kin if other.title_terms & act.title_terms and act in self._citing[other])
        return any(len(self._citing[other]) > len(self._citing[act]) for other in general) and any(
            len(here) > len(act.paragraphs) / 3 and self.is_speciality(term, act) for term, here in act.holding.items()
        )

    def _standing(self, document: Document) -> float:
        weight = _TIER_WEIGHT[document.source.tier]
        if not document.statute:
            weight *= 0.5 if OBSOLETE.search(document.source.text[:1500]) else 1
            return weight * (1.7 if document.is_statute else 1)
        if self._is_special(document):
            weight *= 0.22
        cited = 1 + 0.2 * math.log1p(len(self._citing[document]))
        return weight * (1 if document.statute["amendment"] else 1.7) * cited

    @cached_property
    def _citing(self) -> dict[Document, list[Document]]:
        """For each Act, the other sources that refer to it."""
        references = {document: _LAW_REFERENCE.findall(document.source.text) for document in self.documents}
        subjects = {act: _subject(act) for act in self.documents if act.statute}
        return {
            act: [d for d in self.documents if _subject(d) != name and any(r.startswith(name) for r in references[d])]
            for act, name in subjects.items()
        }


def _subject(document: Document) -> str:
    return document.statute["subject"].replace(" ", "").removeprefix("การ") if document.statute else ""


def _adds_words(title: str, shorter: str) -> bool:
    cuts = range(len(shorter) // 3, len(shorter) + 1) if len(title) > len(shorter) else ()
    return any(title.startswith(shorter[:cut]) and title.endswith(shorter[cut:]) for cut in cuts)


def _is_superseded(document: Document, documents: Sequence[Document]) -> bool:
    """Whether a later or fuller text of the same law was read. An amending Act stays if it is newer than that text."""
    editions = [_edition(other) for other in documents if other.statute and _subject(other) == _subject(document)]
    if not editions:
        return False
    is_whole, year, _ = edition = _edition(document)
    return edition < max(editions) and (is_whole or year <= max(editions)[2])


@lru_cache(maxsize=256)
def _edition(document: Document) -> tuple[bool, int, int]:
    """Orders texts of one law: a whole Act over an amending one, a later Act over an earlier, then the most amended."""
    assert document.statute
    years = re.findall(r"พ\.ศ\.\s*(\d{4})", document.source.text)
    return not document.statute["amendment"], int(document.statute["year"]), max(map(int, years), default=0)


def _folder(document: Document) -> str:
    return re.sub(r"^\w+:(?://[^/]*)?", "", document.source.url).rpartition("/")[0]
