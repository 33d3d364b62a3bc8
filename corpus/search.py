"""From a query and its other wordings to hits."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest

from .excerpts import Hit, clear_of, frame
from .question import Question
from .ranking import Match, Scopes, rank


def best_hits(questions: Sequence[Question], scopes: Scopes, count: int, chars: int) -> list[Hit]:
    """The wordings take turns, so that each is heard; scores of different wordings do not compare."""
    rankings = [rank(question, scopes, count) for question in questions]
    return _excerpts(filter(None, chain.from_iterable(zip_longest(*rankings))), count, chars)


def _excerpts(matches: Iterable[Match], count: int, chars: int) -> list[Hit]:
    hits: list[Hit] = []
    taken: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
    for match in matches:
        found = match.found
        place = found.place()
        earlier = taken[found.snapshot.collection, found.source]
        bounds = clear_of(earlier, place.offset + match.start, place.offset + match.end, (place.floor, place.ceiling))
        if not bounds:
            continue
        before = found.before(-match.start) if match.start < 0 else ""
        text = before + match.text + found.after(chars)
        origin = place.offset - len(before)
        home = len(before), len(before) + len(match.text)
        span = match.start + len(before), match.end + len(before)
        left, right = frame(text, *span, chars, home, (max(bounds[0] - origin, 0), bounds[1] - origin))
        earlier.append((origin + left, origin + right))
        line = place.line - before.count("\n") + text.count("\n", 0, left)
        page = place.page - before.count("\f") + text.count("\f", 0, left)
        hits.append(
            Hit(
                found.snapshot.collection,
                found.source,
                line,
                origin + left,
                page,
                place.heading,
                match.score,
                text[left:right],
            )
        )
        if len(hits) == count:
            break
    return hits
