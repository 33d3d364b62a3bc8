"""Does each name and party play the part that it has in the passage?"""

from collections.abc import Iterator
from itertools import combinations, product

from .alignment import Alignment, Fit
from .names import PERSONAL_TITLES, Mention, listed_with, mentions, spelled
from .tokens import Reading
from .vocabulary import vocabulary

_MARGINS = {(True, True): 0.1, (True, False): 0.6, (False, True): 0.5, (False, False): 1.3}
"""By how much a rival must fit better, for whether the name is a subject and whether the rival shares its neighbour."""


def role_faults(pair: Alignment) -> Iterator[str]:
    said, source = pair.said, pair.source
    ours = {mention: _same(pair, mention) for mention in mentions(said) if mention.span[0] not in pair.given}
    named = {other for same in ours.values() for other in same}
    for mention, same in ours.items():
        if not same and mention.kind == "name":
            continue
        listed = {at for other in same for at in listed_with(source, other)}
        rivals = [other for other in mentions(source) if other.kind == mention.kind and other.span[0] not in listed]
        unnamed = [other for other in rivals if other not in named and _alike(pair, mention, other)]
        rival = _copied_over(pair, mention, same, rivals) or _true_subject(pair, mention, same, rivals)
        if rival := rival or _better_placed(pair, mention, same, unnamed):
            instead = f'{spelled(source, rival)}: "{source.around(rival.span[0])}"'
            yield f"says {spelled(said, mention)} where the passage says {instead}"
    for one, other in combinations([mention for mention, same in ours.items() if same], 2):
        are_distinct = set(ours[one]).isdisjoint(ours[other]) and other.span[0] not in listed_with(said, one)
        if are_distinct and _exchanged(pair, one, other, ours):
            yield f"gives {spelled(said, one)} and {spelled(said, other)} each other's part"


def _same(pair: Alignment, mention: Mention) -> list[Mention]:
    """The passage's mentions of the same name: those with most of its words, and those that are short for it."""
    places = [
        set(pair.matches.get(at, ())) for at in mention.span if pair.said.tokens[at].text not in vocabulary().titles
    ]
    shared = {other: sum(not found.isdisjoint(other.span) for found in places) for other in mentions(pair.source)}
    most = max(shared.values(), default=0)
    return [other for other, count in shared.items() if count and count in (most, len(other.span))]


def _alike(pair: Alignment, mention: Mention, other: Mention) -> bool:
    """Whether one could be taken for the other: a person is not mistaken for an SQL command."""
    ours, theirs = pair.said.tokens[mention.span[-1]], pair.source.tokens[other.span[-1]]
    if _is_person(pair.said, mention) != _is_person(pair.source, other) and mention.sure and other.sure:
        return False
    return (other.sure or theirs.thai) and (ours.thai, ours.text.isupper()) == (theirs.thai, theirs.text.isupper())


def _is_person(reading: Reading, mention: Mention) -> bool:
    return mention.kind == "name" and reading.tokens[mention.span[0]].text.startswith(PERSONAL_TITLES)


def _fit(pair: Alignment, mention: Mention, other: Mention, skip: range = range(0), sided: float = 0.75) -> Fit:
    ours, theirs = listed_with(pair.said, mention), listed_with(pair.source, other)
    return pair.fit(ours, theirs, skip, sided=sided)


def _echo(pair: Alignment, mention: Mention, others: list[Mention]) -> int:
    return max((pair.echo(mention.span, other.span) for other in others), default=0)


def _copied_over(pair: Alignment, mention: Mention, same: list[Mention], rivals: list[Mention]) -> Mention | None:
    """The name whose very place this one takes, in words that are otherwise copied."""
    least = max(_echo(pair, mention, same) + 3, 4)
    return next((rival for rival in rivals if _echo(pair, mention, [rival]) >= least), None)


def _true_subject(pair: Alignment, mention: Mention, same: list[Mention], rivals: list[Mention]) -> Mention | None:
    """Who, in the passage, does what the sentence says this one does."""
    verb = _verb_after(pair.said, mention)
    if verb not in pair.aligned:
        return None
    source = pair.source
    own = [other.span[-1] for other in same] + _stand_ins(pair, mention, same)
    acts = source.places.get(pair.said.tokens[verb].key, pair.matches[verb])
    for there, place in product(acts, own):
        is_near = mention.kind == "name" or 0 <= source.tokens[there].place - source.tokens[place].place <= 4
        if is_near and source.in_sentence(place, there):
            return None
    return next((r for r in rivals if _alike(pair, mention, r) and _verb_after(source, r) in acts), None)


def _verb_after(reading: Reading, mention: Mention) -> int:
    """The first weighty word after a name, if nothing on the way makes the name other than its subject; else -1."""
    known = vocabulary()
    for at in range(mention.span.stop, min(mention.span.stop + 4, len(reading.tokens))):
        token = reading.tokens[at]
        turns = token.text.lower() in known.turning_words or token.text in ("ได้", "มี", "มีสิทธิ", "ห้าม")
        if turns or token.clause != reading.tokens[mention.span[-1]].clause or at in reading.passives:
            break
        if token.kind == "word" and token.key not in known.modals:
            return at
    return -1


def _better_placed(pair: Alignment, mention: Mention, same: list[Mention], rivals: list[Mention]) -> Mention | None:
    """The name that the sentence's other words stand near. A subject is held to this more strictly."""
    if _echo(pair, mention, same) >= _echo(pair, mention, rivals) + 2:
        return None
    tokens, ours = pair.said.tokens, listed_with(pair.said, mention)
    own = [_fit(pair, mention, other) for other in same]
    own += [pair.fit(ours, range(there, there + 1)) for there in _stand_ins(pair, mention, same)]
    is_subject = tokens[ours[0]].place <= 1 or tokens[ours[0] - 1].clause != tokens[ours[0]].clause
    for rival in rivals:
        is_close = pair.shares_neighbour(ours, listed_with(pair.source, rival), same_side=True)
        fit = _fit(pair, mention, rival)
        if all(fit.outweighs(other, 2.5, _MARGINS[is_subject, is_close]) for other in own or [Fit()]):
            return rival
    return None


def _stand_ins(pair: Alignment, mention: Mention, same: list[Mention]) -> list[int]:
    """Where the passage has the name's last word without a capital, or a pronoun that may mean it."""
    source, last = pair.source, mention.span[-1]
    places = pair.matches.get(last, [])
    if mention.kind == "party":
        return places
    # A pronoun stands for the subject of the title, or for a name that came early in its sentence.
    subjects = [-1] if pair.said.tokens[last].key in pair.frame.places else []
    for other in same:
        earlier = [
            m for m in mentions(source) if m.span[0] < other.span[0] and source.in_sentence(m.span[0], other.span[0])
        ]
        subjects += [other.span[0]] if len(earlier) < 2 else []
    first = min(subjects, default=len(source.tokens))
    pronouns = vocabulary().pronouns
    return places + [
        there for there, token in enumerate(source.tokens) if there > first and token.text.lower() in pronouns
    ]


def _acts_on(reading: Reading, subject: Mention, target: Mention) -> bool:
    """Whether the two stand as "A hired B" does, with a short active verb between them."""
    between = range(subject.span.stop, target.span.start)
    tokens = [reading.tokens[at] for at in between]
    words = [token for token in tokens if token.has_content]
    plain = not any(token.text.lower() in vocabulary().turning_words for token in tokens)
    return (
        1 <= len(words) <= 3
        and plain
        and reading.tokens[subject.span[-1]].clause == reading.tokens[target.span[0]].clause
    )


def _precedes_actively(reading: Reading, one: Mention, other: Mention) -> bool:
    return one.span[0] < other.span[0] and reading.passives.isdisjoint(range(one.span.stop, other.span.start))


def _exchanged(pair: Alignment, one: Mention, other: Mention, same: dict[Mention, list[Mention]]) -> bool:
    """Whether each of the two fits the other's place in the sentence better than its own."""
    kept = _echo(pair, one, same[one]) + _echo(pair, other, same[other])
    swapped = _echo(pair, one, same[other]), _echo(pair, other, same[one])
    if sum(swapped) >= kept + 4 and min(swapped) > 0:
        return True
    if kept >= sum(swapped) + 3 or one.kind != other.kind:
        return False
    places = [(a, b) for a, b in product(same[one], same[other]) if pair.source.in_sentence(a.span[0], b.span[0])]
    if _acts_on(pair.said, one, other) and any(_acts_on(pair.source, b, a) for a, b in places):
        return all(b.span[0] < a.span[0] for a, b in places)
    is_active = _precedes_actively(pair.said, one, other)
    if is_active and places and all(_precedes_actively(pair.source, a, b) for a, b in places):
        return False

    def fit(mention: Mention, partner: Mention, places: list[Mention]) -> float:
        return max(_fit(pair, mention, place, partner.span, sided=0.3).total for place in places)

    gains = (
        fit(one, other, same[other]) - fit(one, other, same[one]),
        fit(other, one, same[one]) - fit(other, one, same[other]),
    )
    return min(gains) > 0.05 and sum(gains) > 0.5
