"""Do a sentence and its passage agree on negation where their words match?"""

from collections.abc import Iterator
from itertools import pairwise, product

from .alignment import Alignment, is_negated
from .quantities import restated_bound
from .scope import REACH, bears_on, head_of, is_negative, negators, scope_of, sweeps
from .tokens import Reading
from .vocabulary import vocabulary, without_negative_prefix

_ONLY = ("only", "เท่านั้น", "เฉพาะ")
_EXCEPT = ("unless", "except", "until", "without", "but", "than", "เว้นแต่", "ยกเว้น", "นอกจาก", "จนกว่า", "แต่")


def negation_faults(pair: Alignment) -> Iterator[str]:
    said, source = pair.said, pair.source
    ours = [at for at in negators(said) if not restated_bound(pair, said, at)]
    theirs = [there for there in negators(source) if not restated_bound(pair, source, there)]
    copied = _copied(pair, ours, theirs)
    for at in ours:
        if at not in copied and at not in pair.given and not _is_founded(pair, at, set(copied.values())):
            yield f'says "{said.around(at)}"; the passage has no such negation'
    for there in theirs:
        denied = [] if there in copied.values() else _denied_words(pair, there) or _bracketing(pair, there)
        if denied and not _is_kept(pair, there, denied, copied):
            yield f'leaves out the negation in "{source.around(there)}"'


def _copied(pair: Alignment, ours: list[int], theirs: list[int]) -> dict[int, int]:
    """The sentence's negations that stand among the same words as one of the passage's."""
    scores = []
    for at, there in product(ours, theirs):
        same_head = head_of(pair.source, there) in pair.matches.get(head_of(pair.said, at), ())
        scores.append((pair.echo(range(at, at + 1), range(there, there + 1)) + 3 * same_head, at, there))
    copied: dict[int, int] = {}
    for score, at, there in sorted(scores, reverse=True):
        head = head_of(pair.said, at)
        least = 6 if head in pair.aligned and not pair.source.in_sentence(there, pair.aligned[head]) else 3
        if score >= least and at not in copied and there not in copied.values():
            copied[at] = there
    return copied


def _is_founded(pair: Alignment, negator: int, taken: set[int]) -> bool:
    """Whether the passage, too, denies what this negation of the sentence denies."""
    said, source = pair.said, pair.source
    scope, head = scope_of(said, negator), head_of(said, negator)
    if _has_contrary(pair, scope):
        return True
    exact = _is_inserted(pair, negator)
    if head in pair.aligned:
        # What is denied is the passage's own word, so the passage's negation has to bear on that word.
        anchors = [at for at in scope if at in pair.aligned and (at == head or not exact)]
    else:
        before, after = _beside(pair, negator)
        anchors = after[:REACH] + before[-3:]
    used = {source.tokens[there].sentence for there in pair.aligned.values()}
    places = [pair.aligned[at] for at in anchors]
    places += [
        there for at in anchors for there in pair.matches[at] if not exact and source.tokens[there].sentence in used
    ]
    slack = 0 if exact else 2 if head in pair.aligned else REACH + 2
    others = [at for at in negators(said) if at != negator]
    stands_apart = all(said.tokens[at].clause != said.tokens[negator].clause for at in others)
    for there, token in enumerate(source.tokens):
        is_spent = there in taken or (token.kind != "negator" and token.key in said.places)
        # One prohibition in a statute may become several in a paraphrase.
        is_shared = sweeps(token) and not exact and stands_apart
        if (
            is_negative(source, there)
            and (is_shared or not is_spent)
            and any(bears_on(source, there, place, slack) for place in places)
        ):
            return True
    return False


def _beside(pair: Alignment, negator: int) -> tuple[list[int], list[int]]:
    """The sentence's words that the passage has, before and after the negation."""
    return [at for at in pair.aligned if at < negator], [at for at in pair.aligned if at > negator]


def _is_inserted(pair: Alignment, negator: int) -> bool:
    """Whether the words on both sides of the negation follow each other in the passage, without it."""
    before, after = _beside(pair, negator)
    around = before[-2:] + after[:2]
    ours = [pair.said.tokens[at].place for at in around]
    theirs = [pair.source.tokens[pair.aligned[at]].place for at in around]
    in_step = all(second == first + 1 for places in (ours, theirs) for first, second in pairwise(places))
    return bool(before and after) and len(around) >= 3 and in_step


def _has_contrary(pair: Alignment, scope: list[int]) -> bool:
    """Whether the passage has "unwritten" for "not written", or "small" for "not large"."""
    used = {pair.source.tokens[there].sentence for there in pair.aligned.values()}
    nearby = [token for token in pair.source.tokens if token.sentence in used]
    for at in scope[:2]:
        key = pair.said.tokens[at].key
        is_open = pair.is_missing(at) and key not in vocabulary().modals
        opposites = vocabulary().opposites.get(key, ()) if is_open else ()
        if any(token.key in opposites or without_negative_prefix(token.text) == key for token in nearby):
            return True
    return False


def _denied_words(pair: Alignment, negator: int) -> list[int]:
    """The sentence's words that this negation of the passage denies, if the sentence takes up what it denies."""
    source = pair.source
    scope = scope_of(source, negator)
    used = {there: at for at, there in pair.aligned.items() if source.in_sentence(there, negator)}
    denied = [used[there] for there in scope if there in used]
    if _is_cut_off(pair, negator):
        return list(pair.aligned)[:1]
    if not denied or len(used) < min(2, len(pair.aligned)):
        return []
    leads_up = any(0 < source.tokens[negator].place - source.tokens[there].place <= 3 for there in used)
    head = head_of(source, negator)
    if head in used and (leads_up or len(scope) == 1 or len(pair.matches[used[head]]) == 1):
        return denied
    if len(denied) > 1 and (head in used or scope[0] in used):
        return denied
    # The word denied is not in the sentence. The more of its surroundings are, the likelier a synonym stands for it.
    weighty = [at for at in denied if pair.said.tokens[at].kind != "light"]
    needed = 3 if not leads_up else 1 if _replaced(pair, denied[0]) else 2
    return denied if denied == sorted(denied) and len(weighty) >= needed else []


def _bracketing(pair: Alignment, negator: int) -> list[int]:
    """The second of two neighbours in the sentence that, in the passage, come together only across this negation."""
    said, source = pair.said.tokens, pair.source.tokens
    words = [at for at in pair.aligned if said[at].kind != "light" and said[at].key not in vocabulary().modals]
    # ความไม่สงบ, unrest, is a noun and denies nothing around it.
    scope = [] if source[negator - 1].text == "ความ" else scope_of(pair.source, negator)
    for first, second in pairwise(words):
        if said[second].place - said[first].place > 3 or said[first].clause != said[second].clause:
            continue
        meetings = [
            (one, other)
            for one, other in product(pair.matches[first], pair.matches[second])
            if 0 < source[other].place - source[one].place <= REACH + 1 and pair.source.in_sentence(one, other)
        ]
        if meetings and all(one < negator < other and other in scope for one, other in meetings):
            return [second]
    return []


def _is_cut_off(pair: Alignment, negator: int) -> bool:
    """Whether the sentence copies the rest of a clause that this negation governs."""
    source = pair.source.tokens
    places = list(pair.aligned.values())
    if len(places) < 2 or places[0] < negator or places != sorted(places) or len(places) < len(pair.matches):
        return False
    return source[places[0]].clause == source[negator].clause and (sweeps(source[negator]) or not source[negator].thai)


def _replaced(pair: Alignment, at: int) -> bool:
    """Whether the word before is not the passage's, and so may stand for the one denied."""
    before = [index for index in pair.matches if index < at][-1:]
    return any(index not in pair.aligned for index in before)


def _is_kept(pair: Alignment, negator: int, denied: list[int], copied: dict[int, int]) -> bool:
    """Whether the sentence, too, denies these words of its own."""
    said = pair.said
    for at, token in enumerate(said.tokens):
        distance = min(abs(said.tokens[index].place - token.place) for index in denied)
        if at in pair.given:
            kept = is_negative(said, at)
        elif token.kind == "negator":
            loosely = distance <= REACH + 2 or (sweeps(token) and at < denied[0])
            kept = not set(scope_of(said, at)).isdisjoint(denied) or (loosely and at not in copied)
        else:
            restricts = token.text.lower() in _ONLY
            is_new = _has_exception(pair.source, negator) if restricts else token.key not in pair.source.places
            kept = is_new and distance < REACH and (is_negative(said, at) or _reverses(pair, at))
        if kept:
            return True
    return False


def _has_exception(source: Reading, negator: int) -> bool:
    """Only "not X unless Y" can be put as "X only if Y"."""
    sentence = source.tokens[negator].sentence
    return any(token.sentence == sentence and token.text.lower() in _EXCEPT for token in source.tokens)


def _reverses(pair: Alignment, at: int) -> bool:
    """Whether the word is "small" for the passage's "not large", or "unequal" for its "not equal"."""
    token = pair.said.tokens[at]
    keys = {*vocabulary().opposites.get(token.key, ()), without_negative_prefix(token.text)}
    return any(is_negated(pair.source, there) for key in keys for there in pair.source.places.get(key, ()))
