"""Is each name of a sentence in its passage, or in the title or heading?"""

import re
from collections.abc import Iterator

from .alignment import Alignment
from .names import PERSONAL_TITLES, Mention, looks_foreign, mentions, opens_sentence, spelled
from .tokens import Reading
from .vocabulary import vocabulary

_COMMON_ENDING = re.compile(r"(?:ing|ly|ed|[^aiu]s|[ts]ion|ment|ity|ness|[ae]nce|ure|ism|ship|age|al|ive|ful|ary|cy)$")
_SILENT = re.compile(".์")
"""Writers differ on the silent letters of a foreign name."""
_AFTER_A_SUBJECT = re.compile(r"'s|was|had|said|wrote|held|saw|made|took|led|began|became|won|built|found|\w{3,}ed")


def unknown_names(pair: Alignment, translated: bool) -> Iterator[str]:
    """Across languages, only names that keep the passage's script can be looked for."""
    said = pair.said
    thai_source = sum(token.thai for token in pair.source.tokens) * 3 > len(pair.source.tokens)
    for mention in mentions(said):
        first = said.tokens[mention.span[0]]
        missing = [at for at in mention.span if said.tokens[at].has_content and pair.is_missing(at)]
        if mention.span[0] in pair.given or (translated and first.thai != thai_source):
            continue
        if mention.kind == "party":
            unknown = bool(missing) and first.key in vocabulary().offices
        else:
            unknown = (_is_unknown_thai if first.thai else _is_unknown_latin)(pair, mention, missing)
        if unknown:
            yield f"names {spelled(said, mention)}, which is not in the passage or its title"


def _is_unknown_thai(pair: Alignment, mention: Mention, missing: list[int]) -> bool:
    said = pair.said
    known = (pair.source.text + pair.frame.text).replace(" ", "")
    title, name = said.tokens[mention.span[0]].text, mention.span[1:]
    if _SILENT.sub("", spelled(said, mention).replace(" ", "")) in _SILENT.sub("", known):
        return False
    if title in ("ไทย", "ประเทศไทย") and not name:
        # A Thai source seldom needs to name its own country.
        return False
    if title in vocabulary().titles and name:
        if title.startswith(PERSONAL_TITLES):
            return said.between(name[0], name[:2][-1]).replace(" ", "") not in known or len(missing) > 1
        # Ministries and departments are named with ordinary words, which a passage may well have elsewhere.
        return name[-1] in missing or title in ("กรม", "กระทรวง")
    if mention.sure:
        return bool(missing)
    return any(looks_foreign(said.tokens[at]) for at in missing) and _stands_like_a_name(pair, mention)


def _stands_like_a_name(pair: Alignment, mention: Mention) -> bool:
    """Loan words are spelled like foreign names. A name stands between spaces, or where the passage has another."""
    if all(at == len(pair.said.tokens) or pair.said.gap(at) for at in (mention.span.start, mention.span.stop)):
        return True
    unused = (other for other in mentions(pair.source) if set(other.span).isdisjoint(pair.aligned.values()))
    return any(other.kind == "name" and pair.shares_neighbour(mention.span, other.span, 3) for other in unused)


def _is_unknown_latin(pair: Alignment, mention: Mention, missing: list[int]) -> bool:
    if not missing or any(_abbreviates(pair.said, mention, missing, text) for text in (pair.source, pair.frame)):
        return False
    return not opens_sentence(pair.said, missing[-1]) or _takes_a_names_place(pair, mention.span[0])


def _abbreviates(said: Reading, mention: Mention, missing: list[int], source: Reading) -> bool:
    """EU for European Union, or the reverse."""
    initials = "".join(said.tokens[at].text[0] for at in mention.span if said.tokens[at].has_content).upper()
    if len(initials) > 1 and any(token.text.replace(".", "") == initials for token in source.tokens):
        return True
    theirs = "".join(token.text[0] for token in source.tokens if token.kind != "function")
    short = [said.tokens[at].text.replace(".", "").removesuffix("s") for at in missing]
    # Two small initials in a row prove nothing, unless a hyphen joins their words; three rarely meet by chance.
    theirs += " ".join(["", *(one + other for one, other in re.findall(r"\b(\w)\w+-(\w)", source.text))]).upper()
    return all(word.isupper() and word[1:] and word in (theirs.upper() if word[2:] else theirs) for word in short)


def _takes_a_names_place(pair: Alignment, first: int) -> bool:
    """An unknown word that opens a sentence is a name if it stands as the passage's names do."""
    names = [other for other in mentions(pair.source) if other.kind == "name"]
    run = max((pair.run(first, there, 1) - 2 * (not other.sure) for other in names for there in other.span), default=0)
    if _COMMON_ENDING.search(pair.said.tokens[first].text):
        return run >= 4
    is_subject = any(_AFTER_A_SUBJECT.fullmatch(token.text) for token in pair.said.tokens[first + 1 : first + 2])
    return run >= 2 or (is_subject and any(other.sure for other in names))
