"""The worker that needs no model: it writes notes out of the sources' own sentences."""

from collections.abc import Sequence
from itertools import islice

from ...evidence.chain import Claim, Dropped, Source
from ...kms.changes import NoteInfo
from ..interface import Assertion, Digest, Findings, Plan, PlannedNote, Section, Usage
from .concepts import names_in
from .document import Document, Paragraph
from .excerpts import excerpt
from .library import Library
from .matching import Matching
from .planner import Planner, part_key
from .question import understand
from .searches import next_searches
from .survey import Survey

_DIGEST_PARAGRAPHS = 6
_DIGEST_CLAIMS = 2
"""Few, because the plan quotes from the sources themselves and not from their digests."""


class BuiltinWorker:
    name = "builtin"
    version = "3"

    def __init__(self, query: str, lang: str) -> None:
        self.usage = Usage()
        self._question = understand(query)
        self._lang = lang
        self._documents: dict[Source, Document] = {}
        self._matchings: dict[tuple[Source, str], Matching] = {}
        self._markdown: dict[tuple[str, ...], str] = {}

    def reading(self, source: Source, focus: str) -> Sequence[str]:
        return [paragraph.passage.text for paragraph in self._best(source, focus)]

    async def digest(self, source: Source, focus: str) -> Digest:
        best = self._best(source, focus)
        quotes = (excerpt(paragraph, self._matchings[source, focus].share) for paragraph in best[:_DIGEST_CLAIMS])
        said = [
            text for quote in quotes if quote for text in quote.statements[:1] if text in quote.paragraph.passage.text
        ]
        document = self._document(source)
        names = [name for paragraph in best for name, _ in names_in(paragraph)]
        names += [document.name] if best and document.is_statute else []
        return Digest(tuple(dict.fromkeys(names)), tuple(Assertion(text, text) for text in said))

    async def gaps(self, findings: Findings) -> list[str]:
        return next_searches(self._survey(findings), findings.searches)

    async def plan(self, findings: Findings, known: Sequence[NoteInfo], max_children: int) -> Plan:
        planner = Planner(self._survey(findings, [note.title for note in known if note.kind != "moc"]), self._lang)
        plan = planner.plan(known, max_children)
        self._markdown |= planner.markdown
        return plan

    async def write(self, part: Section | PlannedNote, plan: Plan, opening: str) -> str:
        return self._markdown[part_key(part)]

    async def repair(self, dropped: Sequence[Dropped], claims: Sequence[Claim]) -> list[str]:
        """A quoted sentence cannot be reworded."""
        return [""] * len(dropped)

    def _document(self, source: Source) -> Document:
        if source not in self._documents:
            self._documents[source] = Document(source)
        return self._documents[source]

    def _best(self, source: Source, focus: str) -> list[Paragraph]:
        if (source, focus) not in self._matchings:
            question = understand(focus)
            self._matchings[source, focus] = Matching(Library([self._document(source)]), question, question.terms)
        return list(islice(self._matchings[source, focus].matches, _DIGEST_PARAGRAPHS))

    def _survey(self, findings: Findings, noted: Sequence[str] = ()) -> Survey:
        return Survey(self._question, [self._document(source) for source in findings.sources], noted)
