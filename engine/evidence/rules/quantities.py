"""Is each figure in the passage, with the same unit and bound, and said of the same thing?"""

import re
from collections.abc import Iterator
from fractions import Fraction

from ..dates import When
from ..figures import Figure
from ..spelling import any_of, table
from ..units import in_base_unit, units_in
from .alignment import Alignment, Fit
from .tokens import Reading

_OPPOSITE = {"more than": "at most", "at most": "more than", "less than": "at least", "at least": "less than"}
_RESTATEMENTS = {
    "": {"", "about", "from", "within"},
    "about": {"", "about", "nearly"},
    "nearly": {"", "about", "nearly", "less than"},
    "from": {"", "from", "at least"},
    "within": {"", "within", "at most"},
    "at least": {"at least", "from"},
    "more than": {"more than", "at least"},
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
_COUNTS = ("", "person", "times", "page")
"""Units that one writer states and another leaves to the noun."""
_TIMES = ("second", "day", "month")


def figure_faults(pair: Alignment) -> Iterator[str]:
    for at, figure in _figures(pair.said):
        # Of หลายแสนปี, "hundreds of thousands of years", at least the unit can be checked.
        is_vague = figure.loose and figure.unit and figure.value not in (1, 2) and pair.matches[at]
        if (figure.loose and not is_vague) or at in pair.given:
            continue
        differences = {there: _difference(pair, at, there) for there in pair.matches[at]}
        if "" in differences.values() or _in_frame(figure, pair.frame) or _in_parts(figure, pair):
            continue
        if differences:
            yield differences[pair.aligned[at]]
        elif rivals := [t for t in _rivals(pair, at) if _comparable(figure, pair.source.tokens[t].figure)]:
            likeliest = max(rivals, key=lambda there: _fit(pair, at, there, rivals).total)
            yield f"says {figure.text}; the passage says {pair.source.tokens[likeliest].text}"
        else:
            yield f"says {figure.text}, which is not in the passage"


def misplaced_figures(pair: Alignment) -> Iterator[str]:
    """Figures that the passage has, but whose neighbours in the sentence belong to another."""
    for at, figure in _figures(pair.said):
        rivals = _rivals(pair, at)
        if not rivals or at in pair.given:
            continue
        own = [there for there in pair.matches[at] if not _difference(pair, at, there)]
        own_echo = max((pair.echo(_span(at), _span(there)) for there in own), default=0)
        echo, echoed = max((pair.echo(_span(at), _span(there)), there) for there in rivals)
        rivals = [there for there in rivals if _comparable(figure, pair.source.tokens[there].figure)]
        is_copied = own_echo >= min(echo + 3, max(echo, 6))
        if echo >= max(own_echo + 3, 4) or (echo >= max(own_echo + 2, 3) and echoed in rivals and not figure.loose):
            yield _belongs_elsewhere(pair, figure, echoed)
        elif not is_copied and (rival := _better_placed(pair, figure, at, own, rivals)) is not None:
            yield _belongs_elsewhere(pair, figure, rival)


def _better_placed(pair: Alignment, figure: Figure, at: int, own: list[int], rivals: list[int]) -> int | None:
    if not (own and rivals) or figure.loose or figure.unit == "section" or _in_frame(figure, pair.frame):
        return None
    counted = [there for there in own + rivals if _count_the_same(pair, at, there)]
    if counted:
        return None if counted[0] in own else counted[0]
    fits = {there: _fit(pair, at, there, own + rivals) for there in own + rivals}
    rival = max(rivals, key=lambda there: fits[there].total)
    margin = 0.15 if pair.shares_neighbour(_span(at), _span(rival), 3, same_side=True) else 0.4
    better = all(fits[rival].outweighs(fits[there], 1.5, margin) for there in own)
    # A sentence that has both figures is wrong only if it has them the other way round.
    for other, _ in _figures(pair.said):
        if rival in pair.matches[other]:
            theirs = _fit(pair, other, rival, own + rivals)
            better = better and any(_fit(pair, other, there, own + rivals).outweighs(theirs, 1, 0.05) for there in own)
    return rival if better else None


def _count_the_same(pair: Alignment, at: int, there: int) -> bool:
    """Whether two bare numbers stand before the same noun."""
    figure, following = pair.said.tokens[at].figure, pair.said.tokens[at + 1 : at + 2]
    if not figure or figure.unit or isinstance(figure.value, When) or not following or following[0].kind != "word":
        return False
    clause = pair.source.tokens[there].clause
    return any(0 < noun - there <= 3 and pair.source.tokens[noun].clause == clause for noun in pair.matches[at + 1])


def restated_bound(pair: Alignment, reading: Reading, negator: int) -> bool:
    """Whether a negation is part of a bound that the other text words without one: "may not be over", "at most"."""
    return any(
        _is_inverted(pair, at, there) and negator == _negator_before(reading, at if reading is pair.said else there)
        for at, there in pair.aligned.items()
    )


def _is_inverted(pair: Alignment, at: int, there: int) -> bool:
    ours, theirs = pair.said.tokens[at].figure, pair.source.tokens[there].figure
    if not (ours and theirs and theirs.bound in _OPPOSITE and ours.bound in _RESTATEMENTS[_OPPOSITE[theirs.bound]]):
        return False
    negations = [_negator_before(pair.said, at), _negator_before(pair.source, there)]
    return bool(ours.bound) and negations.count(None) == 1


def _figures(reading: Reading) -> list[tuple[int, Figure]]:
    return [(at, token.figure) for at, token in enumerate(reading.tokens) if token.figure]


def _difference(pair: Alignment, at: int, there: int) -> str:
    """How two figures of the same value differ, or `""`."""
    ours, theirs = pair.said.tokens[at].figure, pair.source.tokens[there].figure
    assert ours and theirs
    same_period = ours.per == theirs.per or not (ours.per and theirs.per)
    same_bound = (
        ours.bound in _RESTATEMENTS[theirs.bound]
        or _is_inverted(pair, at, there)
        or _bound_nearby(ours, theirs, pair.said, at)
        or _bound_nearby(theirs, ours, pair.source, there)
    )
    same = same_period and same_bound and _same_unit(ours, theirs, pair.source)
    return "" if same else f"says {ours.text}; the passage says {theirs.text}"


def _bound_nearby(bare: Figure, bounded: Figure, reading: Reading, at: int) -> bool:
    """Whether a figure has the other's bound at a distance: "the maximum fine is 500", "5 to 9"."""
    if bare.bound not in ("", "about", "from"):
        return False
    first = next(token for token in reading.tokens if token.sentence == reading.tokens[at].sentence)
    earlier = [token.end for token in reading.tokens[:at] if token.figure and token.figure.bound]
    before = reading.text[max(first.start, bare.start - 70, *earlier) : bare.start].lower()
    meant = [_BOUND_WORDS.get(word) for word in _BOUND_WORD.findall(before)]
    return bounded.bound in (*meant[-1:], {"low": "at least", "high": "at most"}.get(bare.range_end))


def _negator_before(reading: Reading, at: int) -> int | None:
    """The negation that governs a figure: one in its clause, or a prohibition in its sentence."""
    for index in range(at - 1, max(-1, at - 40), -1):
        token = reading.tokens[index]
        reaches = token.clause == reading.tokens[at].clause or token.text.startswith("ห้าม")
        if token.kind == "negator" and reaches and reading.in_sentence(index, at):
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
    return not (theirs.unit or theirs.loose) and (
        ours.unit in ("year", "section") or ours.unit in units_in(source.text)
    )


def _in_frame(figure: Figure, frame: Reading) -> bool:
    return any(
        other.has_value_of(figure) and _same_unit(figure, other, frame) and figure.bound in _RESTATEMENTS[other.bound]
        for _, other in _figures(frame)
    )


def _in_parts(figure: Figure, pair: Alignment) -> bool:
    """A date whose year the passage gives apart from its month: "In 1990… that May"."""
    if not isinstance(when := figure.value, When):
        return False
    stated = [other.value for _, other in _figures(pair.source) + _figures(pair.frame) if isinstance(other.value, When)]
    yearless = any(not other.year and other.covers(when._replace(year=0)) for other in stated)
    return bool(when.month) and yearless and any(other.year == when.year for other in stated)


def _rivals(pair: Alignment, at: int) -> list[int]:
    return [there for there, other in _figures(pair.source) if not other.loose and there not in pair.matches[at]]


def _comparable(figure: Figure, other: Figure | None) -> bool:
    """Whether one could be taken for the other."""
    return other is not None and _dimension(figure) == _dimension(other)


def _dimension(figure: Figure) -> str:
    if isinstance(figure.value, When):
        return "date"
    _, base = in_base_unit(Fraction(1), figure.unit)
    return "time" if base in _TIMES else figure.unit


def _span(at: int) -> range:
    return range(at, at + 1)


def _fit(pair: Alignment, at: int, there: int, contenders: list[int]) -> Fit:
    return pair.fit(_span(at), _span(there), skip=[other for other, _ in _figures(pair.said)], fences=contenders)


def _belongs_elsewhere(pair: Alignment, figure: Figure, rival: int) -> str:
    return f'says {figure.text} where the passage says {pair.source.tokens[rival].text}: "{pair.source.around(rival)}"'
