"""Does each name and party play the part that it has in the passage?

No one sign decides this, so the signs are weighed. The weights were fitted to paraphrases with and without an error.
"""

from collections.abc import Iterator
from itertools import combinations, product

from .alignment import Alignment, Fit
from .grammar import acts, is_owner, is_plain_clause, is_source, is_subject
from .names import PERSONAL_TITLES, Mention, listed_with, mentions, spelled
from .tokens import Reading
from .vocabulary import vocabulary

_Sames = dict[Mention, list[Mention]]
"""For each name of the sentence, the passage's mentions of it."""


def role_faults(pair: Alignment) -> Iterator[str]:
    said, source = pair.said, pair.source
    sames = {mention: _same(pair, mention) for mention in mentions(said) if mention.span[0] not in pair.given}
    for mention in sames:
        if rival := _rival(pair, mention, sames):
            instead = f'{spelled(source, rival)}: "{source.around(rival.span[0])}"'
            yield f"says {spelled(said, mention)} where the passage says {instead}"
    for one, other in combinations([mention for mention, same in sames.items() if same], 2):
        listed = _listed(source, sames[one])
        are_distinct = not listed.issuperset(mention.span[0] for mention in sames[other])
        are_apart = set(sames[one]).isdisjoint(sames[other]) and other.span[0] not in listed_with(said, one)
        are_apart = are_apart and spelled(said, other) not in spelled(said, one)
        if are_distinct and are_apart and _exchange_score(pair, one, other, sames) > 0:
            yield f"gives {spelled(said, one)} and {spelled(said, other)} each other's part"
    yield from _turned_round(pair)


def _rival(pair: Alignment, mention: Mention, sames: _Sames) -> Mention | None:
    """The name whose place this one takes."""
    same = sames[mention]
    is_unknown = not same and (not mention.sure or (mention.kind == "name" and pair.is_missing(mention.span[-1])))
    if is_unknown:
        return None
    listed, named = _listed(pair.source, same), {other for found in sames.values() for other in found}
    rivals = [other for other in mentions(pair.source) if other.span[0] not in listed and other.kind == mention.kind]
    own = [listed_with(pair.source, other) for other in same]
    own += [range(there, there + 1) for there in _stand_ins(pair, mention, same)]
    # The title's names, and the first of the passage, are its topic and may be brought in anywhere.
    in_frame = same[:1] == mentions(pair.source)[:1] or pair.said.tokens[mention.span[-1]].key in pair.frame.places
    ours, own_echo = listed_with(pair.said, mention), _echo(pair, mention, same)
    own_fit = max((pair.fit(ours, place) for place in own), key=lambda fit: fit.total, default=Fit())
    against = 0.6 * min(own_echo, 4) + 2 * any(pair.shares_neighbour(ours, place, same_side=True) for place in own)
    against += 3.3 + in_frame * (2.5 if same else 4) + 0.8 * (len(sames) > 2) + (mention.kind == "name")
    # "Japanese" describes a noun, and goes wherever that goes.
    against += 2 * (bool(same) and pair.said.tokens[ours[-1]].text.endswith(("an", "ese", "ish", "ic")))
    agent = _true_agent(pair, mention, own, rivals)
    for rival in rivals:
        echo, theirs = pair.stands_in(mention.span, rival.span), listed_with(pair.source, rival)
        if any(place.stop == rival.span.start or rival.span.stop == place.start for place in own):
            continue
        if echo >= max(own_echo + 3, 4) and not (in_frame and not same and _is_worded(pair, rival)):
            return rival
        if rival not in named and _alike(pair, mention, rival) and not _is_worded(pair, rival):
            gain, loss = pair.fit(ours, theirs).against(own_fit)
            score = 2.3 * min(gain, 2) ** 0.5 - 1.8 * min(loss, 2) ** 0.5 + 1.1 * min(echo, 4) + 4.5 * (rival == agent)
            score += 1.5 * pair.shares_neighbour(ours, theirs, same_side=True) + 1.1 * (mention.sure and rival.sure)
            if score > against:
                return rival
    return None


def _listed(reading: Reading, found: list[Mention]) -> set[int]:
    return {at for mention in found for at in listed_with(reading, mention)}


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
    if ours.thai and (ours.key in vocabulary().places) != (theirs.key in vocabulary().places) and other.sure:
        return False
    return (other.sure or theirs.thai) and (ours.thai, ours.text.isupper()) == (theirs.thai, theirs.text.isupper())


def _is_worded(pair: Alignment, other: Mention) -> bool:
    """Whether the sentence has this name of the passage as ordinary words, or by its initials."""
    initials = "".join(pair.source.tokens[there].text[0] for there in other.span).lower()
    return any(other.span[-1] in found for found in pair.matches.values()) or (
        len(initials) > 1 and initials in pair.said.places
    )


def _is_person(reading: Reading, mention: Mention) -> bool:
    return mention.kind == "name" and reading.tokens[mention.span[0]].text.startswith(PERSONAL_TITLES)


def _echo(pair: Alignment, mention: Mention, others: list[Mention]) -> int:
    return max((pair.echo(mention.span, other.span) for other in others), default=0)


def _true_agent(pair: Alignment, mention: Mention, own: list[range], rivals: list[Mention]) -> Mention | None:
    """Who, in the passage, does what the sentence says this one does."""
    said, source = pair.said, pair.source
    ours = listed_with(said, mention)
    modals = [at for at, token in enumerate(said.tokens) if token.key in vocabulary().modals]
    start = next((at for at in modals if 0 <= at - ours.stop < (12 if ours[0] == 0 else 6)), ours.stop)
    following = (at for at in pair.aligned if 0 <= at - start < 5 and said.tokens[at].kind == "word")
    deed = next((pair.aligned[at] for at in following if at not in modals), None)
    if deed is None or deed in source.passives or not (acts(said, ours) and is_subject(said, ours)):
        return None

    def lead(span: range) -> int:
        return source.tokens[deed].place - source.tokens[span[-1]].place if source.in_sentence(span[0], deed) else -9

    may_be_subject = (place for place in own if mention.kind == "name" or is_subject(source, place))
    if any(-1 <= lead(place) <= 3 for place in own) or any(lead(place) > 0 for place in may_be_subject):
        return None
    return next((r for r in reversed(rivals) if 0 < lead(r.span) <= 5 and acts(source, listed_with(source, r))), None)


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


def _exchange_score(pair: Alignment, one: Mention, other: Mention, sames: _Sames) -> float:
    """Above 0 if each of the two fits the other's place in the passage better than its own."""
    said, source = pair.said, pair.source

    def fit(mention: Mention, places_of: Mention) -> float:
        ours, partner = listed_with(said, mention), (other if mention == one else one).span
        return max(pair.fit(ours, listed_with(source, place), partner, sided=0.3).total for place in sames[places_of])

    kept = _echo(pair, one, sames[one]) + _echo(pair, other, sames[other])
    swapped = _echo(pair, one, sames[other]), _echo(pair, other, sames[one])
    if sum(swapped) >= kept + 4 and min(swapped) > 0:
        return 1
    gain = fit(one, other) - fit(one, one) + fit(other, one) - fit(other, other)
    meetings = [(a, b) for a, b in product(sames[one], sames[other]) if source.in_sentence(a.span[0], b.span[0])]
    actor, target = (one, other) if acts(said, listed_with(said, one)) else (other, one)
    is_act = acts(said, listed_with(said, actor)) and not acts(said, listed_with(said, target))
    actor_acts, target_acts = (any(acts(source, listed_with(source, m)) for m in sames[x]) for x in (actor, target))
    never_subject = not any(is_subject(source, listed_with(source, m)) for m in sames[actor])
    agent = _true_agent(pair, actor, [m.span for m in sames[actor]], sames[target]) if is_act else None
    # "Bought from" and "sold to" turn the two round without changing their parts.
    if not agent and is_source(said, other.span) != any(is_source(source, m.span) for m in sames[one] + sames[other]):
        return -1
    following = said.tokens[actor.span.stop : actor.span.stop + 1]
    has_duty = actor.kind == "party" and any(token.key in vocabulary().modals for token in following)
    is_owned = any(is_owner(said, m.span) for m in (one, other)) or any(is_owner(source, b.span) for _, b in meetings)
    return (
        1.7 * min(sum(swapped), 5)
        - 1.9 * min(kept, 5)
        + 1.6 * max(-2, min(2, gain))
        + 1.5 * (bool(meetings) and all(b.span[0] < a.span[0] for a, b in meetings))
        + (2.5 + 4 * has_duty) * (is_act and target_acts and never_subject and bool(meetings))
        + 4.0 * bool(agent)
        - 1.5 * (is_act and actor_acts and not target_acts)
        - 1.2 * is_owned
        + 0.8 * (said.tokens[one.span[-1]].clause == said.tokens[other.span[0]].clause)
        + 1.0 * (one.kind == other.kind and _is_person(said, one) == _is_person(said, other))
        + 0.9 * (one.sure and other.sure)
        - 0.8 * (len(sames) > 3)
        - 1.5 * (not _alike(pair, one, sames[other][0]))
        - (3.5 if said.tokens[one.span[0]].thai else 3.2)
    )


def _turned_round(pair: Alignment) -> Iterator[str]:
    """Any two words that have changed sides of a verb which kept its voice: "B feeds A" for "A feeds B"."""
    said, source = pair.said, pair.source
    words = [at for at in pair.aligned if said.tokens[at].kind == "word"]
    for index, verb in enumerate(words):
        there = pair.aligned[verb]
        for first, last in product(words[max(0, index - 3) : index], words[index + 1 : index + 4]):
            if len(pair.matches[verb]) > 1 or not is_plain_clause(said, first, verb, last):
                continue
            undergoes = any(0 < source.tokens[there].place - source.tokens[t].place < 2 for t in pair.matches[first])
            undergoes = undergoes and said.tokens[first].key not in vocabulary().modals
            has_object = said.tokens[verb + 1].text not in vocabulary().prepositions and not said.tokens[verb].thai
            if (
                there in source.passives
                and undergoes
                and has_object
                and said.tokens[verb].key == source.tokens[there].key
            ):
                yield f'says "{said.around(verb)}"; the passage says "{source.around(there)}"'
            later, earlier = ([t for t in pair.matches[at] if source.in_sentence(t, there)] for at in (first, last))
            is_turned = later and earlier and min(later) > there > max(earlier)
            if is_turned and is_plain_clause(source, max(earlier), there, min(later)):
                yield f"gives {said.tokens[first].text} and {said.tokens[last].text} each other's part"
