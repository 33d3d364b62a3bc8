"""Which words of a passage the words of a sentence stand for."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from .tokens import Reading, Token
from .vocabulary import vocabulary

_MOST_CANDIDATES = 40
"""Of a word's places in a long passage, only those among the sentence's other words are tried."""


class Fit(dict[int, float]):
    """For each word of the sentence, how much it speaks for one place in the passage."""

    @property
    def total(self) -> float:
        return sum(self.values())

    def against(self, other: "Fit") -> tuple[float, float]:
        """What speaks for this place and what for the other. Words that speak equally for both decide nothing."""
        differences = [self.get(at, 0) - other.get(at, 0) for at in self.keys() | other.keys()]
        return sum(d for d in differences if d > 0), sum(-d for d in differences if d < 0)


class Alignment:
    """A sentence laid against its passages.

    `frame` is what may be said without being in them: titles, headings and dates of publication. `given` are the
    sentence's tokens that come from a table head or a lead-in, and need no support.
    """

    def __init__(self, said: Reading, source: Reading, frame: Reading, given: frozenset[int] = frozenset()) -> None:
        self.said, self.source, self.frame, self.given = said, source, frame, given
        self.matches = {at: matches(said, at, source) for at, token in enumerate(said.tokens) if token.has_content}
        self.aligned = self._best_path()
        """For each word that the passage has, its likeliest place there."""

    def is_missing(self, at: int) -> bool:
        return not (self.matches.get(at) or at in self.given or matches(self.said, at, self.frame))

    def echo(self, ours: range, theirs: range) -> int:
        """For how many tokens the text on both sides of two spans is word for word the same."""
        return self.run(ours[0], theirs[0], -1) + self.run(ours[-1], theirs[-1], 1)

    def stands_in(self, ours: range, theirs: range) -> int:
        """The echo, which counts for little on one side only: there the sentence may just have skipped some words."""
        left, right = self.run(ours[0], theirs[0], -1), self.run(ours[-1], theirs[-1], 1)
        is_enclosed = (left or not self.said.tokens[ours[0]].place) and (right or ours.stop == len(self.said.tokens))
        return left + right if is_enclosed else min(left + right, 3)

    def run(self, at: int, there: int, step: int) -> int:
        said, source = self.said.tokens, self.source.tokens
        length = 0
        while length < 8:
            at, there = at + step, there + step
            if not (0 <= at < len(said) and 0 <= there < len(source)) or said[at].key != source[there].key:
                break
            length += 1
        return length

    def fit(
        self, ours: range, theirs: range, skip: Iterable[int] = (), fences: Sequence[int] = (), sided: float = 0.8
    ) -> Fit:
        """How well the words around a span of the sentence agree with those around a span of the passage.

        Near and rare words count most. One that has changed sides counts for `sided`, unless the voice changed too,
        and one that lies beyond a fence, the place of a contender, counts for less.
        """
        said, source = self.said.tokens, self.source.tokens
        left = max((fence for fence in fences if fence < theirs[0]), default=-1)
        right = min((fence for fence in fences if fence > theirs[-1]), default=len(source))
        fit = Fit()
        for at in self.aligned.keys() - {*ours, *skip}:
            best = 0.0
            for there in self.matches[at]:
                if there not in theirs:
                    same_side = (at < ours[0]) == (there < theirs[0])
                    same_voice = (at in self.said.passives) == (there in self.source.passives)
                    nearness = _nearness(source, there, theirs) * (1 if left < there < right else 0.65)
                    best = max(best, nearness * (1 if same_side == same_voice else sided))
            fit[at] = best * _weight(said[at]) / len(self.matches[at]) ** 0.7 * _nearness(said, at, ours)
        return fit

    def shares_neighbour(self, ours: range, theirs: range, reach: int = 2, same_side: bool = False) -> bool:
        """Whether a word next to the sentence's span is also close to the passage's."""
        said, source = self.said.tokens, self.source.tokens
        return any(
            there not in theirs
            and self.source.in_sentence(there, theirs[0])
            and _distance(source, there, theirs) <= reach
            for at in self.aligned
            if at not in ours and _distance(said, at, ours) <= reach - 1
            for there in self.matches[at]
            if not same_side or (at < ours[0]) == (there < theirs[0])
        )

    def _best_path(self) -> dict[int, int]:
        """The Viterbi path that jumps about least in the passage."""
        source = self.source.tokens
        rare = [places[0] for places in self.matches.values() if len(places) == 1]
        centre = sorted(rare)[len(rare) // 2] if rare else 0
        steps: list[tuple[int, dict[int, tuple[float, int]]]] = []
        for at, places in self.matches.items():
            if not places:
                continue
            last = steps[-1][1] if steps else {}
            step = {}
            for there in sorted(places, key=lambda there: abs(there - centre))[:_MOST_CANDIDATES]:
                cost, back = min(
                    ((cost + _jump(source[back], source[there]), back) for back, (cost, _) in last.items()),
                    default=(0.0, -1),
                )
                cost += 0.3 * (self.said.tokens[at].key != source[there].key)
                cost -= 0.1 * min(4, self.echo(range(at, at + 1), range(there, there + 1)))
                step[there] = (cost + 0.2 * (is_negated(self.said, at) != is_negated(self.source, there)), back)
            steps.append((at, step))
        path = {}
        there = min(steps[-1][1], key=steps[-1][1].__getitem__) if steps else -1
        for at, step in reversed(steps):
            path[at], there = there, step[there][1]
        return dict(reversed(path.items()))


def matches(said: Reading, at: int, source: Reading) -> list[int]:
    """Where `source` has this word, a synonym or the same figure."""
    token = said.tokens[at]
    if figure := token.figure:
        equal = {there: t.figure for there, t in enumerate(source.tokens) if t.figure and t.figure.has_value_of(figure)}
        # In a scale, the figure that ends one step begins the next.
        return [there for there, other in equal.items() if other.side * figure.side >= 0] or list(equal)
    keys = [token.key, *vocabulary().synonyms.get(token.key, ())]
    found = sorted(there for key in keys for there in source.places.get(key, ()))
    if token.key in vocabulary().parties:
        return found or [
            there for key, places in source.places.items() if token.thai and token.key in key for there in places
        ]
    if token.text.isupper() and token.text.isalpha() and len(token.text) > 3 and not said.text.isupper():
        # The command DROP is not the verb.
        return [there for there in found if source.tokens[there].text[0].isupper()]
    if token.thai:
        return sorted({*found, *_within_thai(said, at, source)}) or _thai_parts(token, source)
    return found or [there for key, places in source.places.items() if _related(key, token.key) for there in places]


def is_negated(reading: Reading, at: int) -> bool:
    """Whether a negation stands just before the word."""
    token = reading.tokens[at]
    return any(
        other.kind == "negator" and other.clause == token.clause and token.place - other.place < 2
        for other in reading.tokens[max(0, at - 5) : at]
    )


def _within_thai(said: Reading, at: int, source: Reading) -> list[int]:
    """The breaker cuts the same Thai letters differently in different company, so look for the letters."""
    token = said.tokens[at]
    starts = source.starts
    # A short piece is found everywhere, so it has to bring some of its neighbours' letters.
    spans = [(0, 0)] if len(token.text) > 3 else [(0, 3), (3, 0)]
    found = []
    for before, after in spans:
        letters = said.text[max(0, token.start - before) : token.end + after]
        start = source.text.find(letters) if len(letters) > 3 else -1
        while start >= 0:
            found.append(bisect_right(starts, start + min(before, token.start) + len(token.text) // 2) - 1)
            start = source.text.find(letters, start + 1)
    return [there for there in found if there >= 0]


def _thai_parts(token: Token, source: Reading) -> list[int]:
    """The passage's อายุ for the sentence's มีอายุ."""
    half = max(3, len(token.key) // 2)
    parts = [part for size in range(half, len(token.key) - 1) for part in (token.key[:size], token.key[-size:])]
    return [there for part in parts for there in source.places.get(part, ()) if source.tokens[there].has_content]


def _related(key: str, other: str) -> bool:
    """Forms that the stemmer keeps apart: Kenya and Kenyan, analyse and analyze."""
    if key[:4] != other[:4] or not (key + other).isalpha():
        return False
    shared = next(size for size in range(len(key), -1, -1) if other.startswith(key[:size]))
    return shared >= max(4, min(len(key), len(other)) - 1) and max(len(key), len(other)) - shared <= shared - 2


def _jump(origin: Token, target: Token) -> float:
    distance = target.place - origin.place
    if origin.sentence != target.sentence:
        return 2 + min(abs(distance), 50) / 100
    return 0 if distance == 1 else min(1.4, 0.4 + abs(distance) / 15 + 0.2 * (distance < 1))


def _distance(tokens: list[Token], at: int, span: range) -> int:
    """In words, function words aside: 1 for a neighbour."""
    if at < span[0]:
        return tokens[span[0]].place - tokens[at].place
    return tokens[at].place - tokens[span[-1]].place + (not tokens[span[-1]].has_content)


def _nearness(tokens: list[Token], at: int, span: range) -> float:
    token, edge = tokens[at], tokens[span[0] if at < span[0] else span[-1]]
    nearness = 1 / (1 + 0.17 * max(0, _distance(tokens, at, span) - 1) + 0.2 * abs(token.clause - edge.clause))
    return nearness if token.sentence == edge.sentence else 0.13 * nearness


def _weight(token: Token) -> float:
    """Figures and names say most about which part of a passage is meant."""
    if token.figure:
        return 0.5 if token.figure.loose else 2.5
    return 0.5 if token.kind == "light" else 1.6 if token.start and token.text[0].isupper() else 1
