"""Step 5: claims become a plan, which is fitted to the notes that exist."""

from collections.abc import Sequence
from dataclasses import replace

from ...corpus.words import keywords
from ..evidence.chain import Dropped
from ..evidence.gate import unfounded
from ..kms.base import KnowledgeBase
from ..kms.changes import NoteInfo
from ..kms.names import name_key, slugify
from ..workers.interface import Findings, Plan, PlannedNote
from .journal import Journal

KNOWN_NOTES = 40
OPEN_QUESTIONS = 3


def nearest(notes: Sequence[NoteInfo], findings: Findings) -> list[NoteInfo]:
    """The existing notes that this run is most likely to touch, few enough for a prompt."""
    entities = set(map(name_key, findings.entities))
    asked, met = set(keywords(findings.query)), set(keywords("\n".join(findings.entities)))

    def closeness(note: NoteInfo) -> float:
        words = set(keywords(note.title))
        named = any(name_key(name) in entities for name in (note.title, *note.aliases))
        return 2 * named + (2 * len(words & asked) + len(words & met)) / (len(words) or 1)

    scored = [(closeness(note), note) for note in notes if note.kind != "moc"]
    return [note for score, note in sorted(scored, key=lambda pair: -pair[0])[:KNOWN_NOTES] if score]


def earlier_topic(base: KnowledgeBase, query: str) -> NoteInfo | None:
    return next((note for note in base.notes() if note.kind == "moc" and name_key(note.query) == name_key(query)), None)


def fitted(plan: Plan, base: KnowledgeBase, journal: Journal) -> Plan:
    """One note an idea, under the slug it already has, and no title with a figure from nowhere."""
    request = journal.job.request
    claims = [claim for part in (plan.opening, *plan.sections, *plan.notes) for claim in part.claims]

    def founded(label: str) -> bool:
        if reason := unfounded(label, claims, request.query):
            journal.dropped.append(("plan", Dropped(label, reason)))
        return bool(label.strip()) and not reason

    topic = earlier_topic(base, request.query)
    # Pages are matched by title, and another question's topic page must not be taken for this one's.
    usable = founded(plan.title) and not base.find(plan.title, topic=True)
    title = topic.title if topic else plan.title if usable else request.query
    notes: dict[str, PlannedNote] = {}
    for note in plan.notes:
        if not founded(note.title):
            continue
        aliases = tuple(filter(founded, note.aliases))
        existing = base.find(note.title, aliases, note.slug, topic=False)
        if existing and existing.private and request.sources == "web":
            # The writer is shown the abstract, and this run's worker was not cleared for local documents.
            existing = replace(existing, abstract="")
        # A worker that has read local documents could name a public note's slug after them.
        own = request.sources == "web" or any(claim.source.private for claim in note.claims)
        slug = existing.slug if existing else _slug(note.slug, note.title, own and founded(note.slug.replace("-", " ")))
        same = (
            other for other in notes.values() if other.slug == slug or name_key(other.title) == name_key(note.title)
        )
        if twin := next(same, None):
            notes[twin.slug] = replace(twin, claims=tuple(dict.fromkeys((*twin.claims, *note.claims))))
        else:
            notes[slug] = replace(note, slug=slug, aliases=aliases, existing=existing)
    slug = topic.slug if topic else _slug(plan.slug, title, usable and founded(plan.slug.replace("-", " ")))
    return replace(
        plan,
        slug=slugify(f"overview {slug}")
        if slug in notes or (not topic and base.find("", slug=slug, topic=False))
        else slug,
        title=title,
        sections=tuple(section for section in plan.sections if founded(section.heading)),
        notes=tuple(notes.values())[: request.max_notes - 1],
        open_questions=tuple(filter(founded, plan.open_questions))[:OPEN_QUESTIONS],
    )


def _slug(proposed: str, title: str, usable: bool) -> str:
    return slugify(proposed if usable else title)
