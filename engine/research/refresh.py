"""Bring one note up to date: re-read its sources, then look for what is new."""

from collections.abc import Sequence
from datetime import date

import anyio

from ...corpus.errors import CitewellError
from ...corpus.words import terms
from ..evidence.chain import Claim
from ..kms.changes import Change, Correction, NoteInfo
from ..kms.names import name_key
from ..workers.interface import Plan, PlannedNote, Section
from .changed import correction, successor
from .claims import Harvest, Visit
from .run import Run
from .writing import Writer

NEW_CLAIMS = 6


async def refresh(run: Run) -> Change:
    journal, job, slug = run.journal, run.journal.job, run.request.refresh
    run.base.read(slug)  # It may have been deleted while the job was queued; the error says so.
    note = next(note for note in run.base.notes() if note.slug == slug)
    cited = run.base.claims(slug)
    corrections: list[Correction] = []
    with anyio.move_on_after(run.budget.seconds_left):
        async with run.gathering() as rounds:
            journal.enter("re-reading the note's sources")
            urls = list(dict.fromkeys(claim.source.url for claim in cited))
            async with anyio.create_task_group() as tasks:
                for url in filter(rounds.harvest.reader.take, urls):
                    own = [claim for claim in cited if claim.source.url == url]
                    tasks.start_soon(_reread, rounds.harvest, own, corrections)
            await rounds.run()
        if rounds.searcher.failure and not journal.read:
            raise rounds.searcher.failure
        stated = [claim for fix in corrections for sentence in fix.now for claim in sentence.claims]
        news = _news(note, rounds.harvest.findings().claims, [*cited, *stated])
        planned = PlannedNote(slug, note.title, note.kind, news, (note.title,), note.aliases, existing=note)
        journal.plan = Plan(slug, note.title, Section("", ()), notes=(planned,))
        job.topic, job.answered = slug, True
        if run.request.dry_run:
            for fix in corrections:
                journal.warn(f"Would be superseded: {fix.claim.text}")
            return Change(job.id)
        writer = Writer(run.worker, journal.plan, run.base, (), journal)
        if news:
            journal.enter("writing 1 note")
            await writer.write(planned, note.abstract)
        job.notes = [slug]
        refreshed = () if run.request.append else (slug,)
        return Change(job.id, tuple(writer.note_drafts()), tuple(corrections), refreshed)
    raise CitewellError(f"{run.budget.exhausted}, or use a faster worker.")


async def _reread(harvest: Harvest, claims: Sequence[Claim], corrections: list[Correction]) -> None:
    old, journal = claims[0].source, harvest.journal
    if not (source := await harvest.reader.read(old.url)):
        journal.warn(f"{old.url} could not be read again ({journal.unread[old.url]}). What rests on it is unchanged.")
        return
    stale = [claim for claim in claims if claim.source.sha != source.sha]
    now = {claim.passage: successor(claim.passage, source) for claim in stale}
    found = [fix for claim in stale if (fix := correction(claim, now[claim.passage], source))]
    if len(found) == len(claims) and not any(now.values()) and not _still_there(old.text, source.text):
        journal.warn(f"{old.url} has lost all its passages at once, as a cookie wall would. Nothing is superseded.")
        return
    corrections += found
    if found:
        harvest.visit(Visit(source.url, journal.job.query, vital=True, source=source))
    elif harvest.reader.is_new(source):
        journal.read.append(source)


def _still_there(old: str, new: str) -> bool:
    """Whether it is still the same page, from which only the cited passages were taken out."""
    lines = {line for line in old.splitlines() if len(line) > 40}
    return sum(line in new for line in lines) > len(lines) / 2


def _news(note: NoteInfo, found: Sequence[Claim], cited: Sequence[Claim]) -> tuple[Claim, ...]:
    """Claims about the note's subject from passages that it does not cite, newest first."""
    names = (note.title, *note.aliases)
    keys, spellings = set(map(name_key, names)), [f" {' '.join(terms(name))} " for name in names]
    used = {claim.passage.text for claim in cited}

    def is_about_it(claim: Claim) -> bool:
        said = f" {' '.join(terms(claim.text))} "
        return any(name_key(entity) in keys for entity in claim.entities) or any(name in said for name in spellings)

    news = [claim for claim in found if claim.passage.text not in used and is_about_it(claim)]
    return tuple(sorted(news, key=lambda claim: claim.source.published or date.min, reverse=True)[:NEW_CLAIMS])
