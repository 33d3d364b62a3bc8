"""Tools that check sentences against their sources."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated, NotRequired, TypedDict

from ..corpus.errors import CitewellError
from ..engine.config import Config
from .arguments import Arg
from .notes import open_base
from .paging import fitting

if TYPE_CHECKING:
    from ..engine.evidence.verdicts import Judged

_PASSAGE_CHARS = 900


class Checked(TypedDict):
    text: str
    verdict: str
    reason: str
    passage: str
    address: str
    note: NotRequired[str]


class Verified(TypedDict):
    ok: bool
    counts: dict[str, int]
    sentences: list[Checked]
    next_offset: NotRequired[int]
    hint: NotRequired[str]
    warning: NotRequired[str]


class Rejected(TypedDict):
    text: str
    reason: str


class Written(TypedDict):
    saved: int
    id: str
    rejected: list[Rejected]
    hint: str


def research_verify(
    config: Config,
    kms: Annotated[str, Arg("The knowledge base to audit, when there is no text.")] = "",
    text: Annotated[str, Arg("A draft to check.")] = "",
    collection: Annotated[
        str, Arg("What to check text against: a folder's name or kms:NAME. Default: all folders.")
    ] = "",
    scope: Annotated[str, Arg("Only files whose path contains this.")] = "",
    offset: Annotated[int, Arg("next_offset of the reply before.", 0)] = 0,
) -> Verified:
    """Check a draft, or audit a knowledge base, sentence by sentence: traced, translated, mismatch, not_found or own.

    Failures come first. Traced is not true: figures, names, negation and wording are compared by rule, which can miss
    exchanged roles or a dropped condition, so read the passage given.
    """
    whole = verification(config, kms, text, collection, scope)
    total = len(whole["sentences"])
    failures = whole["counts"].get("mismatch", 0) + whole["counts"].get("not_found", 0)
    if offset and offset >= total:
        raise CitewellError(f"offset={offset} is past the last of {total} sentences.")
    whole["sentences"] = fitting(whole["sentences"][offset:])
    if (end := offset + len(whole["sentences"])) < total:
        whole["next_offset"] = end
        rest = "More failures follow" if failures > end else "The rest passed; their passages follow"
        whole["hint"] = f"Showing {offset + 1} to {end} of {total} sentences. {rest} at offset={end}."
    return whole


def verification(config: Config, kms: str = "", text: str = "", collection: str = "", scope: str = "") -> Verified:
    """What `research_verify` gives, uncut."""
    from ..engine.audit import audit
    from ..engine.drafts import DraftChecker

    if collection and (kms or not text.strip()):
        raise CitewellError("collection says what to check a draft against. Give it with text, and without kms.")
    if scope and (kms or collection.startswith("kms:") or not text):
        raise CitewellError("scope narrows the document folders that a draft is checked against. Leave it out here.")
    skipped = []
    if text:
        checker = DraftChecker(config, f"kms:{open_base(config, kms).name}" if kms else collection, scope)
        judged, skipped = checker.check(text), checker.skipped()
    else:
        judged = audit(open_base(config, kms))
    # Shaped as they come, since each holds the whole text of its sources.
    failed: list[Checked] = []
    passed: list[Checked] = []
    for each in judged:
        (failed if each.failed else passed).append(_shaped(each))
    if text and not (failed or passed):
        raise CitewellError("The draft has no sentence to check. Give its text, not a file's name.")
    sentences = failed + passed
    counts = Counter(each["verdict"] for each in sentences)
    result: Verified = {"ok": not failed, "counts": {**counts}, "sentences": sentences}
    if skipped:
        result["warning"] = f"{len(skipped)} files, such as {skipped[0]}, were not read; listing the corpus says why."
    return result


def research_write(
    config: Config,
    slug: Annotated[str, Arg("An existing note.")],
    body: Annotated[str, Arg("The whole note in Markdown, each sentence, item and row ending in its [c:ID] marks.")],
    kms: Annotated[str, Arg("Default: the attached knowledge base.")] = "",
) -> Written:
    """Replace a note's text with your own wording of its claims; get their ids from research_show(evidence=true).

    Sentences that pass the checks are saved, and the others are returned with the reason. What people typed stays.
    """
    from ..engine.rewrite import rewrite

    result = rewrite(config, open_base(config, kms), slug, body)
    rejected = fitting(Rejected(text=drop.text, reason=drop.reason) for drop in result.rejected)
    hint = f"{result.sentences} sentences are saved; research_undo reverts that." if result.id else "Nothing is saved."
    if rejected:
        hint += f" {len(result.rejected)} were refused: mend them and send the whole body again."
    return {"saved": result.sentences, "id": result.id, "rejected": rejected, "hint": hint}


def _shaped(judged: "Judged") -> Checked:
    from ..engine.evidence.verdicts import address, gist

    passages = (gist(passage.text, judged.text, _PASSAGE_CHARS) for _, passage in judged.places)
    shaped = Checked(
        text=judged.text,
        verdict=judged.verdict,
        reason=judged.reason,
        passage="\n\n".join(passages),
        address="; ".join(dict.fromkeys(address(*place) for place in judged.places)),
    )
    if judged.note:
        shaped["note"] = judged.note
    return shaped
