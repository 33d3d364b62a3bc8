"""What may be quoted at all: the sources that treat a question, and from the others only what speaks of all of it."""

from collections.abc import Sequence

from .document import Document, Paragraph
from .matching import Scores
from .ranking import Ranking
from .wording import content_terms

_GUEST_COVERAGE = 0.85
"""How much of what the best paragraph holds of the question a paragraph from another source must hold."""
_GUEST_PROVISION = 0.6
"""Acts share so many formulas that another Act's provision must also be among the best answers."""


class Scope:
    def __init__(self, ranking: Ranking, scores: Scores) -> None:
        self._ranking, self._scores = ranking, scores
        self._lead = lead = next(iter(scores), None)
        self._subject = _subject(ranking, lead.document) if lead else []
        self._home = {p.document for p in scores if p is lead or self._is_devoted(p.document)}

    def __contains__(self, paragraph: Paragraph) -> bool:
        document, ranking = paragraph.document, self._ranking
        if paragraph is self._lead or (document in self._home and not document.is_report):
            return True
        if not (ranking.is_in_manual(document) and (ranking.is_meant(paragraph) or ranking.names_means(paragraph))):
            return False
        if paragraph.provision and self._scores.get(paragraph, 0) < _GUEST_PROVISION:
            return False
        said = {*paragraph.counts, *ranking.context(paragraph)}
        names_it = all(ranking.share(said) == ranking.share({*said, term}) for term in self._subject)
        return names_it and ranking.coverage(paragraph) >= _GUEST_COVERAGE * ranking.best_coverage

    def _is_devoted(self, document: Document) -> bool:
        ranking = self._ranking
        return ranking.is_in_manual(document) and (document in ranking.articles or ranking.titled(document.name) > 0.3)


def _subject(ranking: Ranking, leading: Document) -> Sequence[str]:
    """The rarest of the question's names, and the rarest of its words that title the leading source."""
    names = content_terms(" ".join(ranking.question.names))
    titled = leading.title_terms if leading.statute or leading.has_sections else ()
    known = [term for term in ranking.weights if term in leading.holding and term not in ranking.product_terms]
    groups = ([term for term in known if term in group] for group in (names, titled))
    return [max(group, key=ranking.weights.__getitem__) for group in groups if group]
