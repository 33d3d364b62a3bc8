"""Who acts in a clause, as far as word order shows it."""

from .tokens import Reading
from .vocabulary import vocabulary

_OPENS_CLAUSE = ("that", "ว่า", "ที่", "กรณี", "ห้าม", "ห้ามมิให้")
_LOOSE_JOINTS = ("of", "or", "with", "ของ", "หรือ", "กับ")


def is_subject(reading: Reading, span: range) -> bool:
    """Whether nothing of its clause comes before it but a date or small words other than prepositions."""
    tokens = reading.tokens
    for at in range(span[0] - 1, -1, -1):
        word = tokens[at].text.lower()
        if tokens[at].clause != tokens[span[0]].clause or word in _OPENS_CLAUSE:
            break
        if figure := tokens[at].figure:
            return figure.dimension in ("date", "section", "")
        if (tokens[at].has_content and word not in vocabulary().clause_openers) or word in vocabulary().prepositions:
            return False
    return True


def acts(reading: Reading, span: range) -> bool:
    """Whether it is the subject of an active verb, or follows "by"."""
    tokens = reading.tokens
    if _follows(reading, span, ("by", "โดย", "ถูก")):
        return True
    after = [at for at in range(span.stop, span.stop + 3) if reading.in_sentence(at, span[0])]
    if not after or not is_subject(reading, span):
        return False
    if reading.text.startswith(("เป็นผู้", "ที่", "ซึ่ง"), tokens[after[0]].start):
        return True
    if not tokens[span[0]].thai and (
        reading.gap(after[0]) != " " or tokens[after[0]].text in vocabulary().prepositions
    ):
        return False
    for at in after:
        if at in reading.passives or tokens[at].text.lower() in vocabulary().receiving_words:
            return False
        if tokens[at].has_content and tokens[at].key not in vocabulary().modals:
            break
    return True


def is_owner(reading: Reading, span: range) -> bool:
    """Whether it is an owner, which a paraphrase moves freely: "A's son", "the son of A"."""
    return _follows(reading, span, ("of", "ของ")) or reading.text.startswith("'s", reading.tokens[span[-1]].end)


def is_source(reading: Reading, span: range) -> bool:
    return _follows(reading, span, ("from", "จาก"))


def _follows(reading: Reading, span: range, words: tuple[str, ...]) -> bool:
    before = [token.text for token in reading.tokens[max(0, span[0] - 2) : span[0]] if token.text != "the"]
    return bool(before) and before[-1] in words


def is_plain_clause(reading: Reading, subject: int, verb: int, target: int) -> bool:
    """Whether three words stand as "A feeds B" does, so that their order says who acts."""
    tokens = reading.tokens
    between = {token.text.lower() for token in tokens[subject + 1 : target]}
    is_compound = (
        subject and tokens[subject - 1].kind == "word" and tokens[subject - 1].clause == tokens[subject].clause
    )
    return (
        tokens[target].place - tokens[subject].place <= 6
        and tokens[subject].clause == tokens[target].clause
        and verb not in reading.passives
        and between.isdisjoint({*vocabulary().receiving_words, *_LOOSE_JOINTS})
        and acts(reading, range(subject - bool(is_compound), subject + 1))
    )
