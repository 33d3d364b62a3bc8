"""A question becomes searches, pages, claims, a plan and notes."""

from collections.abc import Sequence

import anyio
from anyio.abc import TaskGroup

from ...corpus.errors import CitewellError
from ..config import Config
from ..kms.base import KnowledgeBase
from ..kms.changes import Change, Draft
from ..workers.interface import Findings, Outliner
from .changed import corrections_from
from .journal import Journal
from .planning import earlier_topic, fitted, nearest
from .refresh import refresh
from .rounds import Rounds
from .run import Run
from .writing import Writer


async def research(config: Config, base: KnowledgeBase, journal: Journal) -> Change:
    """Everything the run would write. Nothing but cached digests is on disk when it returns."""
    run = Run(config, base, journal)
    change = await (refresh(run) if run.request.refresh else _answer(run))
    sentences = [sentence for draft in change.drafts for block in draft.blocks for sentence in block.sentences]
    journal.cited = {claim.source.url for sentence in sentences for claim in sentence.claims}
    return change


async def _answer(run: Run) -> Change:
    journal, job = run.journal, run.journal.job
    writer = None
    with anyio.move_on_after(run.budget.seconds_left) as clock:
        async with anyio.create_task_group() as planning:
            writer = await _planned(run, planning)
            job.answered = writer.plan.answered
            if run.request.dry_run:
                return Change(job.id)
            journal.enter(f"writing {1 + len(writer.plan.notes)} notes")
            await writer.write_all()
    drafts = writer.drafts() if writer else []
    if clock.cancelled_caught or run.budget.token_share >= 1:
        if not drafts:
            raise CitewellError(f"{run.budget.exhausted}, or use a faster worker.")
        journal.warn(f"Only the finished notes were saved: {run.budget.exhausted} for the rest.")
    if not (writer and drafts):
        raise _no_claims("no sentence passed the checks. Try a more capable worker_model, or 'builtin'")
    job.topic = drafts[0].slug if drafts[0].kind == "moc" else ""
    job.notes = [note.slug for note in writer.children()]
    corrections = [fix for source in journal.read for fix in corrections_from(source, run.base, journal)]
    return Change(job.id, tuple(drafts if job.answered else _keeping_earlier_answer(run, drafts)), tuple(corrections))


async def _planned(run: Run, planning: TaskGroup) -> Writer:
    journal, worker, notes = run.journal, run.worker, run.visible_notes()
    max_children = run.request.max_notes - 1
    async with run.gathering() as rounds:

        def begin_planning() -> None:
            if isinstance(worker, Outliner) and (so_far := rounds.harvest.findings()).sources:
                planning.start_soon(worker.outline, so_far, nearest(notes, so_far), max_children)

        rounds.begin_planning = begin_planning
        await rounds.run()
        harvest = rounds.harvest
        if not harvest.findings().claims:
            await rounds.await_the_rest()
        journal.enter("planning")
        with journal.timed("plan"):
            findings = _usable(rounds)
            plan = await worker.plan(findings, nearest(notes, findings), max_children)
            if not plan.answered:
                await rounds.await_the_rest()
                if (later := harvest.findings()) != findings:
                    plan = await worker.plan(later, nearest(notes, later), max_children)
    if not plan.answered and harvest.undigested:
        cause = harvest.failure or "they were not digested in time"
        raise _no_claims(f"{harvest.undigested} pages that may hold the answer could not be used: {cause}")
    journal.plan = fitted(plan, run.base, journal)
    return Writer(worker, journal.plan, run.base, nearest(notes, harvest.findings()), journal)


def _usable(rounds: Rounds) -> Findings:
    """Tell "nothing covers the question" apart from "nothing could be checked", which is a failure."""
    findings, journal = rounds.harvest.findings(), rounds.journal
    if not findings.sources:
        if rounds.searcher.failure:
            raise rounds.searcher.failure
        if not journal.unread:
            raise _no_claims("the searches found nothing. Try other or fewer words, or give urls")
        url, reason = next(iter(journal.unread.items()))
        raise _no_claims(f"none of the {len(journal.unread)} pages could be read (the first, {url}: {reason})")
    if not findings.claims and isinstance(rounds.worker, Outliner):
        if rounds.budget.share >= 1:
            raise CitewellError(rounds.budget.exhausted)
        if rounds.harvest.failure:
            raise _no_claims(str(rounds.harvest.failure))
        if journal.dropped:
            raise _no_claims(
                f"all {len(journal.dropped)} claims failed the checks (the first: {journal.dropped[0][1].reason}). "
                "Try a more capable worker_model, or 'builtin'"
            )
    return findings


def _keeping_earlier_answer(run: Run, drafts: Sequence[Draft]) -> Sequence[Draft]:
    if not earlier_topic(run.base, run.request.query):
        return drafts
    run.journal.warn("This run found no answer, so the earlier topic page for this question is left as it is.")
    return ()


def _no_claims(cause: str) -> CitewellError:
    return CitewellError(f"research found no verifiable claims: {cause.rstrip('.')}.")
