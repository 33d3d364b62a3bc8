"""Which words a negation denies."""

from .tokens import Reading, Token
from .vocabulary import vocabulary

REACH = 4
"""How many words after a negation are taken to be what it denies."""
_OF_WHAT_PRECEDES = ("possibl", "allow", "permit", "requir", "support", "recommend", "necessari", "need", "avail")
"""Stems that pass a negation back: "upgrading is not possible"."""
EXCEPT = ("unless", "except", "until", "without", "but", "than", "เว้นแต่", "ยกเว้น", "นอกจาก", "จนกว่า", "แต่")
_ENDS_THAI_CLAUSE = ("ได้มีโทษ", "ได้ต้อง", "ได้จะ", "ได้ก็", "ได้อาจ")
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
    if after and _is_prefix(reading, negator):
        return after[:1]
    if after and tokens[after[0]].key.startswith(_OF_WHAT_PRECEDES) and len(after) == 1:
        return after + [at for at in reversed(near) if at < negator and tokens[at].clause == clause][:REACH]
    if after and not reading.text.startswith(_ENDS_THAI_CLAUSE, tokens[negator].end):
        return after[:REACH]
    if reading.text.startswith(("ได้", "มิได้"), tokens[negator].end) or tokens[negator].text == "มิได้":
        return [at for at in reversed(near) if at < negator and reading.in_sentence(at, negator)][: 3 * REACH]
    following = [at for at in near if at > negator and reading.in_sentence(at, negator)]
    return (following or [at for at in reversed(near) if at < negator])[:REACH]


def reach_of(reading: Reading, negator: int) -> list[int]:
    """All that a negation may deny: the rest of its predicate, or the list that it leads in."""
    tokens = reading.tokens
    end = negator + 1
    if _is_prefix(reading, negator):
        return scope_of(reading, negator)
    while end < min(len(tokens), negator + 40) and not _ends_predicate(reading, negator, end):
        end += 1
    if end < len(tokens) and not reading.is_listed(negator) and "\n" in reading.gap(end):
        while end < len(tokens) and reading.is_listed(end):
            end += 1
    return sorted({*scope_of(reading, negator), *(at for at in range(negator + 1, end) if tokens[at].has_content)})


def _is_prefix(reading: Reading, negator: int) -> bool:
    """In ความไม่สงบ, unrest, and อย่างไม่เป็นธรรม, unfairly, it denies one word."""
    return reading.text.endswith(("ความ", "อย่าง"), 0, reading.tokens[negator].start)


def _ends_predicate(reading: Reading, negator: int, at: int) -> bool:
    token = reading.tokens[at]
    turns = token.text in EXCEPT or reading.text.startswith(("ให้", "และให้"), token.start)
    goes_on = token.text in ("เพื่อ", "or", "หรือ", "ๆ") or (token.thai and sweeps(reading.tokens[negator]) and not turns)
    return not reading.in_sentence(at, negator) or (token.clause != reading.tokens[at - 1].clause and not goes_on)


def sweeps(token: Token) -> bool:
    return token.text.lower() in _SWEEPING or token.key.startswith(_SWEEPING[:3])


def head_of(reading: Reading, negator: int) -> int:
    """The first word denied that says something: "pay" in "may not be made to pay"."""
    scope = scope_of(reading, negator)
    weighty = (
        at for at in scope if reading.tokens[at].kind != "light" and reading.tokens[at].key not in vocabulary().modals
    )
    return next(weighty, scope[0] if scope else -1)
