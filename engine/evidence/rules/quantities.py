"""Is each figure in the passage, with the same unit and bound?"""

import re
from collections.abc import Iterator

from ..dates import When
from ..figures import Figure
from ..spelling import any_of, table
from ..units import units_in
from .alignment import Alignment
from .tokens import Reading

_OPPOSITE = {"more than": "at most", "at most": "more than", "less than": "at least", "at least": "less than"}
RESTATEMENTS = {
    "": {"", "about", "from", "within"},
    "about": {"", "about", "nearly"},
    "nearly": {"", "about", "nearly", "less than"},
    "from": {"", "from", "at least", "more than"},
    "within": {"", "within", "at most"},
    "at least": {"at least", "from"},
    "more than": {"more than", "at least", "from"},
    "at most": {"at most", "within"},
    "less than": {"less than", "at most", "within"},
}
"""For each bound in a passage, those that a sentence may put in its place."""
_BOUND_WORDS = table("""
at least: minimum, least, between, from, ขั้นต่ำ, อย่างน้อย, อย่างต่ำ, ต่ำสุด, ระหว่าง, ตั้งแต่, ไม่น้อยกว่า, ไม่ต่ำกว่า
at most: maximum, limit, limited, limits, cap, caps, capped, up to, สูงสุด, เพดาน, ไม่เกิน, จำกัด, ถึง
more than: exceed, exceeds, more, longer, เกิน, มากกว่า
less than: less, fewer, ต่ำกว่า, น้อยกว่า
""")
_BOUND_WORD = re.compile(any_of(_BOUND_WORDS))
_BOUND_AFTER = re.compile(r"(?:[a-z ]|\([^()]{1,20}\)){1,50}?(?:(the maximum|the limit)|the minimum|(?:and|or) later)")
_ENDING_NEGATION = re.compile(r"(?:ไม่|มิ)ได้(?![ก-๛])")
_MINIMUM_WAGE = ("ค่าจ้างขั้นต่ำ", "ค่าแรงขั้นต่ำ")
_NOUN = re.compile(r" ?(?!และ|หรือ|ถึง|ต่อ|ใน)[ก-๛]")
_COUNTS = ("", "person", "times", "page")
"""Units that one writer states and another leaves to the noun."""


def figure_faults(pair: Alignment) -> Iterator[str]:
    for at, figure in figures_of(pair.said):
        # Of หลายแสนปี, "hundreds of thousands of years", at least the unit can be checked.
        is_vague = figure.loose and figure.unit and figure.value not in (1, 2) and pair.matches[at]
        is_limit = figure.side and any(other.bound for other in pair.source.figures if other.has_value_of(figure))
        if (figure.loose and not (is_vague or is_limit)) or at in pair.given:
            continue
        differences = {there: difference(pair, at, there) for there in pair.matches[at]}
        if "" in differences.values() or in_frame(figure, pair.frame) or _in_parts(figure, pair):
            continue
        if differences:
            yield differences[pair.aligned[at]]
        elif rivals := [t for t in rivals_of(pair, at) if _comparable(figure, pair.source.tokens[t].figure)]:
            alike = [t for t in rivals if (other := pair.source.tokens[t].figure) and other.unit == figure.unit]
            likeliest = max(
                alike or rivals, key=lambda there: pair.fit(range(at, at + 1), range(there, there + 1)).total
            )
            yield f"says {figure.text}; the passage says {pair.source.tokens[likeliest].text}"
        else:
            yield f"says {figure.text}, which is not in the passage"


def stated_at(pair: Alignment, at: int) -> list[int]:
    """Where the passage has this figure of the sentence, if it is one that belongs to a place there."""
    figure = pair.said.tokens[at].figure
    if not figure or figure.loose or figure.unit == "section" or at in pair.given or in_frame(figure, pair.frame):
        return []
    return [there for there in pair.matches[at] if not difference(pair, at, there)]


def restated_bound(pair: Alignment, reading: Reading, negator: int) -> bool:
    """Whether a negation is part of a bound that the other text words without one: "may not be over", "at most"."""
    return any(
        _is_inverted(pair, at, there) and negator == _negator_of(reading, at if reading is pair.said else there)
        for at, there in pair.aligned.items()
    )


def _is_inverted(pair: Alignment, at: int, there: int) -> bool:
    ours, theirs = pair.said.tokens[at].figure, pair.source.tokens[there].figure
    if not (ours and theirs and theirs.bound in _OPPOSITE and ours.bound in RESTATEMENTS[_OPPOSITE[theirs.bound]]):
        return False
    negations = [_negator_of(pair.said, at), _negator_of(pair.source, there)]
    # "Not over" is said, "not at most" is not: before such a bound the negation is of something else.
    denied = theirs if negations[0] is None else ours
    return negations.count(None) == 1 and denied.bound in ("more than", "less than")


def figures_of(reading: Reading) -> list[tuple[int, Figure]]:
    return [(at, token.figure) for at, token in enumerate(reading.tokens) if token.figure]


def difference(pair: Alignment, at: int, there: int) -> str:
    """How two figures of the same value differ, or `""`."""
    ours, theirs = pair.said.tokens[at].figure, pair.source.tokens[there].figure
    assert ours and theirs
    same_bound = (
        ours.bound in RESTATEMENTS[theirs.bound]
        or theirs.rounds_to(ours)
        or (not ours.bound and pair.source.text.endswith(_MINIMUM_WAGE, 0, theirs.start + len("ขั้นต่ำ")))
        or _is_inverted(pair, at, there)
        or _bound_nearby(ours, theirs, pair.said, at)
        or _bound_nearby(theirs, ours, pair.source, there)
    )
    same = _same_period(ours, theirs) and same_bound and _same_unit(ours, theirs, pair.source)
    return "" if same else f"says {ours.text}; the passage says {theirs.text}"


def _bound_nearby(bare: Figure, bounded: Figure, reading: Reading, at: int) -> bool:
    """Whether a figure has the other's bound at a distance: "the maximum fine is 500", "5 to 9"."""
    if bare.bound not in ("", "about", "from"):
        return False
    first = next(token for token in reading.tokens if token.sentence == reading.tokens[at].sentence)
    earlier = [token.end for token in reading.tokens[:at] if token.figure and token.figure.bound]
    before = reading.text[max(first.start, bare.start - 70, *earlier) : bare.start].lower()
    meant = [_BOUND_WORDS.get(word) for word in _BOUND_WORD.findall(before)]
    if after := _BOUND_AFTER.match(reading.text, bare.end):
        meant.append("at most" if after[1] else "at least")
    return bounded.bound in (*meant[-1:], {"low": "at least", "high": "at most"}.get(bare.range_end))


def _negator_of(reading: Reading, at: int) -> int | None:
    """The negation that governs a figure: one before it in its clause, one that ends it, or a prohibition."""
    for index in range(at - 1, max(-1, at - 40), -1):
        token = reading.tokens[index]
        reaches = token.clause == reading.tokens[at].clause or token.text.startswith("ห้าม")
        if token.kind == "negator" and reaches and reading.in_sentence(index, at):
            return index
    for index, token in enumerate(reading.tokens[at + 1 : at + 6], at + 1):
        if token.clause == reading.tokens[at].clause and _ENDING_NEGATION.match(reading.text, token.start):
            return index
    return None


def _same_unit(ours: Figure, theirs: Figure, source: Reading) -> bool:
    if ours.unit == theirs.unit or isinstance(ours.value, str) or theirs.converts_to(ours):
        return True
    if isinstance(theirs.value, When):
        return ours.unit in _COUNTS
    if not ours.unit:
        return theirs.unit != "section" or not isinstance(ours.value, When)
    if ours.unit in _COUNTS and theirs.unit in _COUNTS:
        return True
    # An age drops its "years", and a list or table states its unit once.
    is_shared = ours.unit in units_in(source.text) and not _NOUN.match(source.text, theirs.end)
    return not (theirs.unit or theirs.loose) and (ours.unit in ("year", "section") or is_shared)


def in_frame(figure: Figure, frame: Reading) -> bool:
    return any(
        _same_unit(figure, other, frame) and _same_period(figure, other) and figure.bound in RESTATEMENTS[other.bound]
        for other in frame.figures
        if other.has_value_of(figure)
    )


def _same_period(ours: Figure, theirs: Figure) -> bool:
    return ours.per == theirs.per or not (ours.per and theirs.per)


def _in_parts(figure: Figure, pair: Alignment) -> bool:
    """A date whose year the passage gives apart from its month: "In 1990… that May"."""
    if not isinstance(when := figure.value, When):
        return False
    stated = [
        other.value for _, other in figures_of(pair.source) + figures_of(pair.frame) if isinstance(other.value, When)
    ]
    yearless = any(not other.year and other.covers(when._replace(year=0)) for other in stated)
    return bool(when.month) and yearless and any(other.year == when.year for other in stated)


def rivals_of(pair: Alignment, at: int) -> list[int]:
    return [there for there, other in figures_of(pair.source) if not other.loose and there not in pair.matches[at]]


def _comparable(figure: Figure, other: Figure | None) -> bool:
    """Whether one could be taken for the other."""
    return other is not None and figure.dimension == other.dimension
