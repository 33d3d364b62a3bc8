"""The model plans by entities; code hands each part its claims."""

from collections.abc import Sequence

from ...evidence.chain import Claim
from ...kms.names import name_key
from ..interface import PlannedNote, Section
from .relevance import claim_ranking
from .replies import NoteReply, SectionReply

SECTION_CLAIMS = 20
NOTE_CLAIMS = 14
_THIN = 2
_SHARED_WITH_BEST = 0.8


def sections_with_claims(sections: Sequence[SectionReply], claims: Sequence[Claim]) -> tuple[Section, ...]:
    """Each claim goes to the section that it fits best, and to any other that it fits almost as well."""
    fits = _fits([(f"{part.heading} {part.aim}", part.entities) for part in sections], claims)
    best = [max(column) for column in zip(*fits, strict=True)]
    found = []
    for place, (section, fit) in enumerate(zip(sections, fits, strict=True)):
        own = [n for n in range(len(claims)) if (fit[n] >= _SHARED_WITH_BEST * best[n] if best[n] else place == 0)]
        # A comparison or a timeline cuts across the other sections, and may be the best fit for nothing.
        own = own if len(own) >= _THIN else [n for n in range(len(claims)) if fit[n] or n in own]
        if own:
            found.append(Section(section.heading, _best(own, fit, claims, SECTION_CLAIMS), section.aim))
    return tuple(found)


def notes_with_claims(notes: Sequence[NoteReply], claims: Sequence[Claim]) -> tuple[PlannedNote, ...]:
    """A claim goes to one note, so that notes do not repeat each other. A thin note folds into the topic page."""
    fits = _fits([(note.title, [note.title, *note.aliases, *note.entities]) for note in notes], claims)
    owned: list[list[int]] = [[] for _ in notes]
    takers = [[place for place, fit in enumerate(fits) if fit[n] >= 1] for n in range(len(claims))]
    # Claims that only one note can take go first, so that the others can make up for a thin note.
    for n in sorted(range(len(claims)), key=lambda n: len(takers[n])):
        if takers[n]:
            owned[max(takers[n], key=lambda place: fits[place][n] - len(owned[place]) / _THIN**2)].append(n)
    return tuple(
        PlannedNote(
            note.slug,
            note.title,
            note.kind,
            _best(own, fit, claims, NOTE_CLAIMS),
            tuple(note.entities),
            tuple(note.aliases),
            note.why,
        )
        for note, own, fit in zip(notes, owned, fits, strict=True)
        if len(own) >= (1 if note.action == "update" else _THIN)
    )


def _fits(parts: Sequence[tuple[str, Sequence[str]]], claims: Sequence[Claim]) -> list[list[float]]:
    """For each part and claim: 1 if the claim is about one of its entities, and up to 0.9 more for shared words."""
    ranking = claim_ranking(claims)
    tags = [set(map(name_key, claim.entities)) for claim in claims]
    texts = [claim.text.casefold() for claim in claims]
    fits = []
    for wording, entities in parts:
        keys, names = set(map(name_key, entities)), [name.casefold() for name in entities if len(name) > 3]
        scores = ranking.scores(" ".join((wording, *entities)))
        top = max(scores, default=0) or 1
        about = [
            bool(tagged & keys) or any(name in text for name in names) for tagged, text in zip(tags, texts, strict=True)
        ]
        fits.append([named + 0.9 * score / top for named, score in zip(about, scores, strict=True)])
    return fits


def _best(numbers: Sequence[int], fit: Sequence[float], claims: Sequence[Claim], count: int) -> tuple[Claim, ...]:
    return tuple(claims[n] for n in sorted(sorted(numbers, key=lambda n: -fit[n])[:count]))
