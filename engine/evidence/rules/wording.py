"""Do the sentence's ordinary words come from the passage, and does none contradict it?"""

from collections.abc import Iterator
from itertools import groupby, islice

from .alignment import Alignment, is_negated
from .tokens import Reading
from .vocabulary import vocabulary, without_negative_prefix

MIN_SHARED = 0.4
"""The least share of a sentence's content words that its passages must have."""
_CONVERSES = ("buy", "bought", "purchas", "sell", "sold")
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
    """Clauses, and long stretches, that the passage has next to nothing of."""
    said = pair.said
    words = [at for at, token in enumerate(said.tokens) if token.has_content and at not in pair.given]
    words = [at for at in words if said.tokens[at].key not in vocabulary().modals]
    for _, group in groupby(words, key=lambda at: said.tokens[at].clause):
        clause = list(group)
        if _novelty(pair, clause, words) > 0:
            yield f'adds "{said.between(clause[0], clause[-1])}", which the passage does not say'
    content = _content(pair)
    missing = [at for at in content if pair.is_missing(at)]
    for is_missing, group in groupby(content, key=missing.__contains__):
        run = list(group)
        if is_missing and len(run) >= (4 if run[-1] == content[-1] and len(run) == len(missing) else 5):
            yield f'adds "{said.between(run[0], run[-1])}", which the passage does not say'


def _novelty(pair: Alignment, clause: list[int], words: list[int]) -> float:
    """Above 0 if a clause is more likely invented than reworded. The weights were fitted."""
    said = pair.said.tokens
    missing = [at for at in clause if pair.is_missing(at)]
    new = sum(said[at].kind == "word" for at in missing)
    found = sum(at not in missing and said[at].kind != "light" for at in clause)
    rest = sum(at not in clause and said[at].kind != "light" for at in words)
    if not (new and rest) or len(missing) < 2:
        return -1
    opening = next(token for token in said if token.clause == said[clause[0]].clause)
    return (
        1.2 * min(new, 5)
        - 1.4 * (new == 1)
        + 0.8 * min(len(missing) - new, 2)
        + 5.0 * new / (new + found)
        - 0.6 * min(found, 4)
        - 1.8 * any(said[at].figure for at in clause)
        + 2.1 * (clause[-1] == words[-1])
        - 2.0 * (clause[0] == words[0])
        + 1.8 * (opening.text.lower() in vocabulary().clause_openers)
        + 0.3 * min(rest, 8)
        + 2.1 * said[clause[0]].thai
        - 0.4 * min(_left_to_reword(pair, clause[0]), 3)
        - 10.9
    )


def _left_to_reword(pair: Alignment, at: int) -> int:
    """How many unused words the passage's sentence has after the place that the sentence has reached."""
    reached = [there for index, there in pair.aligned.items() if index < at][-1:]
    if not reached:
        return 3
    tokens = pair.source.tokens[reached[0] : reached[0] + 30]
    return sum(t.kind == "word" and t.sentence == tokens[0].sentence and t.key not in pair.said.places for t in tokens)


def contradictions(pair: Alignment) -> Iterator[str]:
    """Words whose opposite stands in their place in the passage."""
    said, source = pair.said, pair.source
    prefixed: dict[str, list[int]] = {}
    for there, token in enumerate(source.tokens):
        prefixed.setdefault(without_negative_prefix(token.text), []).append(there)
    for at, token in enumerate(said.tokens):
        is_free = token.text.lower() in _FREE_MODALS or said.tokens[at - 1].text in _FREE_MODALS[:3]
        if at in pair.given or token.figure or (is_free and token.key in vocabulary().modals):
            continue
        if any(figure.unit == token.key for figure in source.figures):
            continue
        keys = {*vocabulary().opposites.get(token.key, ()), without_negative_prefix(token.text)}
        places = [there for key in keys for there in source.places.get(key, ())] + prefixed.get(token.key, [])
        if (rival := _opposite_in_place(pair, at, places)) is not None:
            yield f'says "{token.text}" where the passage says "{source.around(rival)}"'


def _opposite_in_place(pair: Alignment, at: int, opposites: list[int]) -> int | None:
    """The opposite that fits the sentence clearly better than the word itself does anywhere in the passage."""
    # A place that another word of the sentence stands for, or that holds only a synonym, vouches for little.
    spent = {
        there for index, there in pair.aligned.items() if pair.said.tokens[index].text != pair.said.tokens[at].text
    }
    own = [there for there in pair.matches.get(at, []) if there not in spent]
    is_there = any(pair.source.tokens[there].key == pair.said.tokens[at].key for there in own)
    rivals = [there for there in opposites if there not in own and not _negation_near(pair, at, there)]
    # "Bought" is "was sold".
    rivals = [
        there for there in rivals if pair.said.tokens[at].key not in _CONVERSES or there not in pair.source.passives
    ]
    # "Advantages and disadvantages" bears out either.
    rivals = [there for there in rivals if not any(abs(there - other) <= 2 for other in own)]
    if pair.said.tokens[at].key in vocabulary().modals:
        governing = _governing_modals(pair, at)
        return governing[0] if governing and set(governing) <= set(rivals) else None
    rivals = [there for there in rivals if _takes_place_of(pair, at, there, is_there)]
    rivals = [there for there in rivals if own or there not in pair.aligned.values()]
    rivals = [there for there in rivals if _is_drawn_on(pair, there)]
    if not rivals:
        return None
    scores = {there: _score(pair, range(at, at + 1), range(there, there + 1)) for there in own + rivals}
    rival = max(rivals, key=scores.__getitem__)
    return rival if scores[rival] > 1.3 * max((scores[there] for there in own), default=0) + 0.35 else None


def _is_drawn_on(pair: Alignment, there: int) -> bool:
    """Whether this sentence of the passage has at least a third of the words that were found."""
    shared = sum(any(pair.source.in_sentence(t, there) for t in pair.matches[at]) for at in pair.aligned)
    return 3 * shared >= len(pair.aligned)


def _takes_place_of(pair: Alignment, at: int, there: int, is_in_passage: bool) -> bool:
    if pair.echo(range(at, at + 1), range(there, there + 1)):
        return True
    if is_in_passage:
        return pair.shares_neighbour(range(at, at + 1), range(there, there + 1))
    said, source = pair.said.tokens, pair.source.tokens
    return any(
        abs(said[ours].place - said[at].place) <= 4 and abs(source[theirs].place - source[there].place) <= 6
        for ours, theirs in pair.aligned.items()
        if pair.source.in_sentence(theirs, there)
    )


def _score(pair: Alignment, ours: range, theirs: range) -> float:
    return pair.fit(ours, theirs).total + 0.15 * pair.echo(ours, theirs)


def _governing_modals(pair: Alignment, at: int) -> list[int]:
    """The "may" or "must" that the passage says of the same act, wherever it has that act."""
    said, source = pair.said.tokens, pair.source.tokens
    acts = [index for index in pair.aligned if 0 < said[index].place - said[at].place <= 3]
    acts = [index for index in acts if said[index].key not in vocabulary().modals]
    found = []
    for act in acts[:1]:
        for verb in (there for there in pair.matches[act] if pair.source.in_sentence(there, pair.aligned[act])):
            near = [there for there in range(verb - 1, verb - 9, -1) if pair.source.in_sentence(there, verb)]
            near = [t for t in near if source[t].text != "ก็ได้" and source[t - 1].text not in ("ที่", "ซึ่ง")]
            # In a Thai statute, ให้ at the head of a clause commands.
            commands = [there for there in near if source[there].text == "ให้" and pair.source.gap(there)]
            modals = (there for there in near if source[there].key in vocabulary().modals or there in commands)
            found += [there for there in islice(modals, 1) if source[verb].place - source[there].place <= 4]
    return found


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
