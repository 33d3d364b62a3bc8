"""A sentence that is nearly a copy is compared word by word, since its few changes are where an error would be."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher

from ..spelling import squeezed
from .alignment import Alignment
from .names import mentions
from .tokens import Reading
from .vocabulary import vocabulary

_LEAST_COPIED = 5
_MOST_EDITS = 2
_NOT = re.compile("ไม่|not")


def edit_faults(pair: Alignment) -> Iterator[str]:
    said = pair.said
    original = _original(pair)
    ours = [token.key for token in said.tokens]
    theirs = [pair.source.tokens[there].key for there in original]
    edits, copied = [], 0
    for tag, start, end, old_start, old_end in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        new, old = range(start, end), original[old_start:old_end]
        if tag == "equal":
            copied += len(new)
        elif _quoted(said, new) != _quoted(pair.source, old) and not pair.given.issuperset(new or [-1]):
            edits.append((new, old))
    # To start late or stop early is no edit, unless it drops a negation right at the cut.
    inner = [(new, old) for new, old in edits if new or 0 < new.start < len(ours) or len(old) == 1]
    if copied < max(_LEAST_COPIED, (len(ours) - len(pair.given)) / 3) or len(inner) > _MOST_EDITS:
        return
    for new, old in inner:
        if new.stop == len(ours) and not old and _is_appended(pair, new):
            yield f'adds "{_quoted(said, new)}", which the passage does not say'
        elif len(inner) == 1 and _changes_meaning(pair, new, old, copied):
            changed, first = said.around(min(new.start, len(ours) - 1)), min(old.start, original[-1])
            yield f'says "{changed}"; the passage says "{pair.source.around(first)}"'


def _original(pair: Alignment) -> range:
    """The sentences of the passage that most of the words come from."""
    tokens = pair.source.tokens
    used = Counter(tokens[there].sentence for there in pair.aligned.values())
    chosen = [sentence for sentence, count in used.items() if count * 4 >= max(used.values())]
    indexes = [there for there, token in enumerate(tokens) if chosen and min(chosen) <= token.sentence <= max(chosen)]
    return range(indexes[0], min(indexes[-1] + 1, indexes[0] + 1000)) if indexes else range(0)


def _quoted(reading: Reading, span: range) -> str:
    return reading.between(span[0], span[-1]) if span else ""


def _is_appended(pair: Alignment, new: range) -> bool:
    words = [at for at in new if pair.said.tokens[at].has_content]
    missing = [at for at in words if pair.is_missing(at)]
    opens_clause = pair.said.tokens[new[0]].clause != pair.said.tokens[new[0] - 1].clause
    weighty = any(pair.said.tokens[at].kind == "word" for at in missing)
    return opens_clause and weighty and len(missing) >= max(2, len(words) / 3)


def _changes_meaning(pair: Alignment, new: range, old: range, copied: int) -> bool:
    """Whether the one edit is of a negation, a figure or a name."""
    said, source = pair.said, pair.source
    ours, theirs = [said.tokens[at] for at in new], [source.tokens[there] for there in old]
    content = [[token for token in side if token.has_content] for side in (ours, theirs)]
    negations = [sum(token.kind == "negator" for token in side) for side in (ours, theirs)]
    written = [squeezed(_quoted(said, new)), squeezed(_quoted(source, old))]
    if written[0] != written[1] and _NOT.sub("", written[0]) == _NOT.sub("", written[1]):
        return True
    if not any(content):
        return negations[0] != negations[1]
    if not all(content) or copied * 2 < len(said.tokens) or max(map(len, content)) > 6:
        return False
    fresh = [at for at in new if said.tokens[at].has_content and set(pair.matches[at]).isdisjoint(old)]
    if not fresh:
        return False
    if any(token.figure for token in theirs):
        return max(map(len, content)) <= 2 and any(said.tokens[at].figure for at in fresh)
    if _names(said, fresh) and _names(source, list(old)):
        # The same person may go by another part of the name, or by a pronoun's antecedent.
        return not any(_one_name(source, old, there) for at in fresh for there in pair.matches[at])
    # Thai gives no sign of a name, so a lone swap in a long copy has to be vouched for by the lexicon.
    unlisted = [token for token in content[0] if token.thai and token.text not in vocabulary().phrases]
    return copied >= 12 and bool(unlisted) and any(token.kind == "word" for token in theirs)


def _names(reading: Reading, indexes: list[int]) -> bool:
    return any(at in mention.span for mention in mentions(reading) for at in indexes)


def _one_name(source: Reading, old: range, there: int) -> bool:
    keys = {source.tokens[at].key for at in old}
    return any(there in m.span and keys & {source.tokens[at].key for at in m.span} for m in mentions(source))
