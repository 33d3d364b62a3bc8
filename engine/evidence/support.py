"""Whether passages support a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from ...corpus.words import language, terms
from .chain import Claim, Passage, Verdict
from .figures import figures


@dataclass(frozen=True)
class Evidence:
    """A passage, with what else a sentence may say about where it comes from."""

    passage: Passage
    title: str = ""
    published: date | None = None

    @classmethod
    def of(cls, claim: Claim) -> "Evidence":
        return cls(claim.passage, claim.source.title, claim.source.published)


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    reason: str = ""

    @property
    def ok(self) -> bool:
        return self.verdict in ("traced", "translated")


def check(sentence: str, evidence: Sequence[Evidence], header: str = "") -> Finding:
    """Check plain text against the passages it cites. A table row, `a | b | c`, comes with its `header`."""
    text = "\n".join(f"{e.title}\n{e.published or ''}\n{e.passage.heading}\n{e.passage.text}" for e in evidence)
    stated = figures(text)
    for figure in figures(sentence):
        if not figure.loose and not any(other.has_value_of(figure) for other in stated):
            return Finding("mismatch", f"says {figure.text}, which the passage does not")
    if language(sentence) != language(text):
        return Finding("translated")
    said = set(terms(sentence))
    if len(said & set(terms(text))) < 0.4 * len(said):
        return Finding("not_found", "shares too few words with the passage")
    return Finding("traced")
