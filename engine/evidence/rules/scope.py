"""Which words a negation denies."""

from .tokens import Reading, Token
from .vocabulary import vocabulary

REACH = 4
"""How many words after a negation are taken to be what it denies."""
_OF_WHAT_PRECEDES = ("possibl", "allow", "permit", "requir", "support", "recommend", "necessari", "need", "avail")
"""Stems that pass a negation back: "upgrading is not possible"."""
_SWEEPING = ("ห้าม", "prohibit", "forbid", "no", "neither", "none", "nobody", "nothing")
"""These reach to the end of their sentence."""


def negators(reading: Reading) -> list[int]:
    return [at for at, token in enumerate(reading.tokens) if token.kind == "negator"]


def is_negative(reading: Reading, at: int) -> bool:
    return reading.tokens[at].kind == "negator" or vocabulary().implies_negation(reading.tokens[at].text)


def scope_of(reading: Reading, negator: int) -> list[int]:
    """The words denied, nearest first. A negation that ends its clause, as ไม่ได้ does, reaches backwards."""
    tokens = reading.tokens
    clause = tokens[negator].clause
    near = [at for at in range(max(0, negator - 25), min(len(tokens), negator + 15)) if tokens[at].has_content]
    after = [at for at in near if at > negator and tokens[at].clause == clause]
    if after and tokens[after[0]].key.startswith(_OF_WHAT_PRECEDES) and len(after) == 1:
        return after + [at for at in reversed(near) if at < negator and tokens[at].clause == clause][:REACH]
    if after:
        return after[:REACH]
    if reading.text.startswith(("ได้", "มิได้"), tokens[negator].end) or tokens[negator].text == "มิได้":
        return [at for at in reversed(near) if at < negator and reading.in_sentence(at, negator)][: 3 * REACH]
    following = [at for at in near if at > negator and reading.in_sentence(at, negator)]
    return (following or [at for at in reversed(near) if at < negator])[:REACH]


def sweeps(token: Token) -> bool:
    return token.text.lower() in _SWEEPING or token.key.startswith(_SWEEPING[:3])


def head_of(reading: Reading, negator: int) -> int:
    """The first word denied that says something: "pay" in "may not be made to pay"."""
    scope = scope_of(reading, negator)
    weighty = (
        at for at in scope if reading.tokens[at].kind != "light" and reading.tokens[at].key not in vocabulary().modals
    )
    return next(weighty, scope[0] if scope else -1)


def bears_on(source: Reading, negator: int, place: int, slack: int) -> bool:
    """Whether the negation denies a word, or, stands within `slack` words of it."""
    token = source.tokens[negator]
    if token.key == "non":
        return place == negator + 1
    distance = source.tokens[place].place - token.place
    near = (slack > 0 and -min(slack, REACH) <= distance <= slack) or (sweeps(token) and place > negator)
    return place in scope_of(source, negator) or (near and source.in_sentence(place, negator))
