"""Do the sentence's ordinary words come from the passage, and does none contradict it?"""

from collections.abc import Iterator
from itertools import groupby

from .alignment import Alignment, is_negated
from .tokens import Reading
from .vocabulary import vocabulary, without_negative_prefix

MIN_SHARED = 0.4
"""The least share of a sentence's content words that its passages must have."""
_FREE_MODALS = ("can", "could", "might", "อาจ", "สามารถ", "มีสิทธิ", "มีอำนาจ")
"""What one must be given one "can" get, so these contradict nothing."""


def too_little_shared(pair: Alignment) -> str:
    words = _content(pair)
    missing = [at for at in words if pair.is_missing(at)]
    if not words:
        return "" if pair.aligned else "says nothing that the passage says"
    if len(missing) > (1 - MIN_SHARED) * len(words):
        return f"shares too few words with the passage, which lacks {_listed(pair, missing)}"
    return ""


def additions(pair: Alignment) -> Iterator[str]:
    """Clauses that the passage has next to nothing of."""
    said = pair.said
    words = _content(pair)
    all_missing = [at for at in words if pair.is_missing(at)]
    for _, group in groupby(words, key=lambda at: said.tokens[at].clause):
        clause = list(group)
        missing = [at for at in clause if at in all_missing]
        rest = len(words) - len(clause)
        rest_is_copied = rest >= 5 and len(all_missing) == len(missing)
        least = (3 if clause[-1] == words[-1] else 4) - rest_is_copied
        share = 0.5 if rest_is_copied and len(missing) > 2 else 0.7
        if rest and len(missing) >= max(least, share * len(clause)):
            yield f'adds "{said.between(clause[0], clause[-1])}", which the passage does not say'
    for is_missing, group in groupby(words, key=all_missing.__contains__):
        run = list(group)
        if is_missing and len(run) >= (4 if run[-1] == words[-1] and len(run) == len(all_missing) else 5):
            yield f'adds "{said.between(run[0], run[-1])}", which the passage does not say'


def contradictions(pair: Alignment) -> Iterator[str]:
    """Words whose opposite stands in their place in the passage."""
    said, source = pair.said, pair.source
    prefixed: dict[str, list[int]] = {}
    for there, token in enumerate(source.tokens):
        prefixed.setdefault(without_negative_prefix(token.text), []).append(there)
    for at, token in enumerate(said.tokens):
        if at in pair.given or token.figure or token.text.lower() in _FREE_MODALS:
            continue
        keys = {*vocabulary().opposites.get(token.key, ()), without_negative_prefix(token.text)}
        places = [there for key in keys for there in source.places.get(key, ())] + prefixed.get(token.key, [])
        if (rival := _opposite_in_place(pair, at, places)) is not None:
            yield f'says "{token.text}" where the passage says "{source.around(rival)}"'


def _opposite_in_place(pair: Alignment, at: int, opposites: list[int]) -> int | None:
    """The opposite that fits the sentence clearly better than the word itself does anywhere in the passage."""
    own = pair.matches.get(at, [])
    rivals = [there for there in opposites if there not in own and not _negation_near(pair, at, there)]
    if pair.said.tokens[at].key in vocabulary().modals:
        if any(_govern_same_verb(pair, at, there) for there in own):
            return None
        own, rivals = [], [there for there in rivals if _govern_same_verb(pair, at, there)]
    else:
        rivals = [there for there in rivals if _takes_place_of(pair, at, there, bool(own))]
    rivals = [there for there in rivals if own or there not in pair.aligned.values()]
    if not rivals:
        return None
    scores = {there: _score(pair, range(at, at + 1), range(there, there + 1)) for there in own + rivals}
    rival = max(rivals, key=scores.__getitem__)
    return rival if scores[rival] > 1.3 * max((scores[there] for there in own), default=0) + 0.35 else None


def _takes_place_of(pair: Alignment, at: int, there: int, is_in_passage: bool) -> bool:
    if is_in_passage:
        return pair.shares_neighbour(range(at, at + 1), range(there, there + 1))
    said, source = pair.said.tokens, pair.source.tokens
    return any(
        abs(said[ours].place - said[at].place) <= 3 and abs(source[theirs].place - source[there].place) <= 4
        for ours, theirs in pair.aligned.items()
        if pair.source.in_sentence(theirs, there)
    )


def _score(pair: Alignment, ours: range, theirs: range) -> float:
    return pair.fit(ours, theirs).total + 0.15 * pair.echo(ours, theirs)


def _govern_same_verb(pair: Alignment, at: int, there: int) -> bool:
    """Whether "may" and "must" are said of the same act."""
    said, source = pair.said.tokens, pair.source.tokens
    verbs = [pair.aligned[index] for index in pair.aligned if 0 < said[index].place - said[at].place <= 2][:1]
    return any(there < verb and source[verb].place - source[there].place <= 3 for verb in verbs)


def _negation_near(pair: Alignment, at: int, there: int) -> bool:
    """Under a negation opposites can agree: "may not" and "must not", "small" and "not large"."""
    following = (pair.said.tokens[at + 1 : at + 2], pair.source.tokens[there + 1 : there + 2])
    denied = any(token.kind == "negator" for tokens in following for token in tokens)
    return denied or _is_denied(pair.said, at) != _is_denied(pair.source, there)


def _is_denied(reading: Reading, at: int) -> bool:
    return is_negated(reading, at) or (at > 0 and vocabulary().implies_negation(reading.tokens[at - 1].text))


def _content(pair: Alignment) -> list[int]:
    """The words that need support, and the light ones that have it."""
    return [
        at
        for at, token in enumerate(pair.said.tokens)
        if at not in pair.given and token.has_content and (not pair.is_missing(at) or _is_weighty(pair, at))
    ]


def _is_weighty(pair: Alignment, at: int) -> bool:
    token = pair.said.tokens[at]
    return token.kind == "word" and token.key not in vocabulary().modals


def _listed(pair: Alignment, words: list[int]) -> str:
    return ", ".join(dict.fromkeys(pair.said.tokens[at].text for at in words[:8]))
