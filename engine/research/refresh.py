"""Bring one note up to date: re-read its sources, then look for what is new."""

from collections.abc import Sequence

import anyio

from ...corpus.errors import CitewellError
from ..audit import unrecorded_claims
from ..evidence.chain import Claim, Source
from ..kms.changes import Change, Correction, Draft, NoteInfo
from ..workers.interface import Findings, Outliner, Plan, PlannedNote, Section
from .changed import corrections_from
from .claims import Harvest, Visit
from .planning import fitted
from .run import Run
from .writing import Writer

_NOTES_PLANNED = 3


async def refresh(run: Run) -> Change:
    journal, job, slug = run.journal, run.journal.job, run.request.refresh
    note = run.base.note(slug)
    if note.private and run.request.sources == "web":
        raise CitewellError(f"{slug} has gained claims from your documents since this was queued. Refresh it again.")
    recorded, unrecorded = run.base.claims(slug), unrecorded_claims(run.base, slug)
    corrections: list[Correction] = []
    with anyio.move_on_after(run.budget.seconds_left):
        async with run.gathering() as rounds:
            journal.enter("re-reading the note's sources")
            sources = {claim.source.url: claim.source for claim in (*unrecorded, *recorded)}
            async with anyio.create_task_group() as tasks:
                for url in filter(rounds.harvest.reader.take, sources):
                    theirs = [claim for claim in unrecorded if claim.source.url == url]
                    tasks.start_soon(_reread, run, rounds.harvest, sources[url], theirs, corrections)
            await rounds.run()
        if rounds.searcher.failure and not journal.read:
            raise rounds.searcher.failure
        news = await _news(run, note, rounds.harvest.findings(), recorded)
        journal.plan = Plan(slug, note.title, Section("", ()), notes=news)
        job.topic, job.answered = slug, True
        if run.request.dry_run:
            for fix in corrections:
                journal.warn(f"Would be superseded: {fix.claim.text}")
            return Change(job.id)
        writer = Writer(run.worker, journal.plan, run.base, (), journal)
        for planned in filter(writer.has_news, news):
            journal.enter("writing 1 note")
            await writer.write(planned, note.abstract)
        job.notes = [slug]
        untouched = Draft(slug, note.title, note.kind, (), mode="append" if run.request.append else "merge")
        return Change(job.id, tuple(writer.note_drafts() or [untouched]), tuple(corrections), (slug,))
    raise CitewellError(f"{run.budget.exhausted}, or use a faster worker.")


async def _reread(run: Run, harvest: Harvest, old: Source, theirs: Sequence[Claim], found: list[Correction]) -> None:
    journal = run.journal
    if not (source := await harvest.reader.read(old.url)):
        journal.warn(f"{old.url} could not be read again ({journal.unread[old.url]}). What rests on it is unchanged.")
        return
    found += corrections_from(source, run.base, journal, theirs)
    # Of a local file no whole copy is kept, but the digests know whether they have seen this text.
    if source.sha != old.sha and not harvest.digests.has_seen(source):
        harvest.visit(Visit(source.url, journal.job.query, vital=True, source=source))
    elif harvest.reader.is_new(source):
        journal.read.append(source)


async def _news(run: Run, note: NoteInfo, findings: Findings, cited: Sequence[Claim]) -> tuple[PlannedNote, ...]:
    if not findings.claims:
        return ()
    if isinstance(run.worker, Outliner):
        return run.worker.update(note, findings, cited)
    with run.journal.timed("plan"):
        plan = fitted(await run.worker.plan(findings, [note], _NOTES_PLANNED), run.base, run.journal)
    return tuple(planned for planned in plan.notes if planned.slug == note.slug)
