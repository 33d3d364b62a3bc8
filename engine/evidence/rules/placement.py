"""Is each figure said of the same thing as in the passage?"""

from collections.abc import Iterator

from ..dates import When
from ..figures import Figure
from .alignment import Alignment
from .items import Items
from .quantities import RESTATEMENTS, difference, figures_of, in_frame, rivals_of, stated_at


def misplaced_figures(pair: Alignment) -> Iterator[str]:
    """Figures that the passage has, but whose neighbours in the sentence belong to another."""
    items = Items(pair)
    yield from items.mixed()
    for at, figure in figures_of(pair.said):
        rivals = rivals_of(pair, at)
        if not rivals or at in pair.given:
            continue
        own = [there for there in pair.matches[at] if not difference(pair, at, there)]
        own_echo = max((pair.echo(_span(at), _span(there)) for there in own), default=0)
        echo, echoed = max((pair.stands_in(_span(at), _span(there)), there) for there in rivals)
        rivals = [there for there in rivals if _could_stand_for(figure, pair.source.tokens[there].figure)]
        rivals = [there for there in rivals if not items.rules_out(at, there)]
        if echo >= max(own_echo + 3, 8 if in_frame(figure, pair.frame) else 5):
            yield _belongs_elsewhere(pair, figure, echoed)
        elif own_echo < min(echo + 3, max(echo, 6)) and (rival := _better_placed(pair, at, rivals)) is not None:
            yield _belongs_elsewhere(pair, figure, rival)


def _better_placed(pair: Alignment, at: int, rivals: list[int]) -> int | None:
    own = stated_at(pair, at)
    figure = pair.said.tokens[at].figure
    # "From 30 to 400 days" sums a scale up, and has no one place in it.
    if not (own and rivals) or (figure and figure.range_end and "\n" in pair.source.text):
        return None
    counted = [there for there in own + rivals if _count_the_same(pair, at, there)]
    if counted:
        return None if counted[0] in own else counted[0]

    def prefers(ours: int, better: int, worse: int, skip: list[int], margin: float) -> bool:
        fits = [pair.fit(_span(ours), _span(there), skip, fences=own + rivals) for there in (better, worse)]
        gain, loss = fits[0].against(fits[1])
        return gain > 1.7 * loss + margin

    for rival in rivals:
        # A sentence that has both figures is wrong only if it has them the other way round.
        holders = [other for other, _ in figures_of(pair.said) if rival in pair.matches[other]]
        skip = [at, *holders]
        if all(
            prefers(at, rival, there, skip, 0.17) and all(prefers(other, there, rival, skip, 0.03) for other in holders)
            for there in own
        ):
            return rival
    return None


def _count_the_same(pair: Alignment, at: int, there: int) -> bool:
    """Whether two bare numbers stand before the same noun."""
    figure, following = pair.said.tokens[at].figure, pair.said.tokens[at + 1 : at + 2]
    if not figure or figure.unit or isinstance(figure.value, When) or not following or following[0].kind != "word":
        return False
    clause = pair.source.tokens[there].clause
    return any(0 < noun - there <= 3 and pair.source.tokens[noun].clause == clause for noun in pair.matches[at + 1])


def _could_stand_for(figure: Figure, other: Figure | None) -> bool:
    """A limit is not taken for a figure that is no such limit."""
    if other is None or figure.dimension != other.dimension:
        return False
    return figure.side == other.side or figure.bound in RESTATEMENTS[other.bound] or bool(other.range_end)


def _belongs_elsewhere(pair: Alignment, figure: Figure, rival: int) -> str:
    return f'says {figure.text} where the passage says {pair.source.tokens[rival].text}: "{pair.source.around(rival)}"'


def _span(at: int) -> range:
    return range(at, at + 1)
