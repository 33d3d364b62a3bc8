"""Bring one note up to date: re-read its sources, then look for what is new."""

from collections.abc import Sequence

import anyio

from ...corpus.errors import CitewellError
from ..audit import unrecorded_claims
from ..evidence.chain import Claim
from ..kms.changes import Change, Correction, Draft, NoteInfo
from ..workers.interface import Findings, Plan, PlannedNote, Section
from .changed import correction, successor
from .claims import Harvest, Visit
from .planning import fitted
from .run import Run
from .writing import Writer

_NOTES_PLANNED = 3


async def refresh(run: Run) -> Change:
    journal, job, slug = run.journal, run.journal.job, run.request.refresh
    note = run.base.note(slug)
    cited = [*run.base.claims(slug), *unrecorded_claims(run.base, slug)]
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
        news = await _news(run, note, rounds.harvest.findings())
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


async def _news(run: Run, note: NoteInfo, findings: Findings) -> tuple[PlannedNote, ...]:
    """What the worker would put in this note, if its title were a question. The rest of that plan is not used."""
    if not findings.claims:
        return ()
    with run.journal.timed("plan"):
        plan = fitted(await run.worker.plan(findings, [note], _NOTES_PLANNED), run.base, run.journal)
    return tuple(planned for planned in plan.notes if planned.slug == note.slug)
