"""The loop over steps 1 to 4: search, read, ask what is missing, and stop when little is new."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import anyio

from ..budget import Budget
from ..evidence.chain import LOCAL_SCHEME
from ..kms.names import name_key
from ..web.ranking import tier
from ..workers.interface import Outliner, Worker, WorkerFailed
from .claims import Harvest, Visit
from .journal import Journal, Round
from .proposals import proposed
from .searches import Answer, Search, Searcher, latest, search_for

FIRST_ROUND_PAGES = 8
GAP_ROUND_PAGES = 11
REFRESH_ROUND_PAGES = 4
GAP_SEARCHES = 3
VITAL_WAIT_SECONDS = 30
_LAST_ROUND_SHARE = 0.6
_OUT_OF_BUDGET = "Reading stopped early, to leave enough of the budget for writing."
_QUORUM = 0.7
_GRACE_SECONDS = 0.5
_LAST_GRACE_SECONDS = 2.0
_SLOW_PAGE_SECONDS = 4.0


@dataclass
class Rounds:
    searcher: Searcher
    harvest: Harvest
    worker: Worker
    budget: Budget
    journal: Journal
    proposals_folder: Path
    begin_planning: Callable[[], None] = lambda: None
    _answers: list[Answer] = field(default_factory=list)

    async def run(self) -> None:
        request = self.journal.job.request
        searches = [search_for(request.query, fresh=bool(request.refresh)), latest(request.query)]
        while searches:
            await self._round(searches)
            searches = await self._next_searches()
        self._stop_if_spent()
        self.begin_planning()
        visits = self.harvest.visits
        await self._until(lambda: all(visit.stage != "loading" for visit in visits if visit.vital), VITAL_WAIT_SECONDS)
        await self._until(lambda: all(visit.stage == "done" for visit in visits if visit.vital), VITAL_WAIT_SECONDS)
        # The other latecomers have until the opening is written, or a moment if that takes no time.
        if isinstance(self.worker, Outliner) and not self.journal.job.request.refresh:
            with self.journal.timed("write the opening"):
                await self.worker.open(self.harvest.findings())
        else:
            await self._until(lambda: self.harvest.is_done, _LAST_GRACE_SECONDS)

    async def await_the_rest(self) -> None:
        """Before saying that there is no answer: the page that has it is often the slowest to digest."""
        await self._until(lambda: all(visit.stage != "loading" for visit in self.harvest.visits), VITAL_WAIT_SECONDS)
        await self._until(lambda: all(visit.stage != "digesting" for visit in self.harvest.visits))

    async def _round(self, searches: Sequence[Search]) -> None:
        job, began = self.journal.job, time.monotonic()
        job.round += 1
        record = Round([search.text for search in searches])
        self.journal.rounds.append(record)
        label = f"round {job.round}/{job.request.max_iter}"
        before = {name_key(entity) for entity in self.harvest.findings().entities}
        self.journal.enter(f"{label}: searching")
        asked = filter(self.harvest.reader.take, job.request.urls)
        visits = [self.harvest.visit(Visit(url, job.query, vital=True)) for url in asked]
        visits += self._visit_best(await self.searcher.answers(searches))
        self.journal.enter(f"{label}: reading {len(visits)} sources")
        await self._await_most(visits, last=job.round == job.request.max_iter)
        found = {name_key(entity) for visit in visits for entity in visit.entities}
        record.sources = sum(visit.source is not None for visit in visits)
        record.novelty = round(len(found - before) / len(found), 2) if found else 0.0
        record.seconds = time.monotonic() - began
        job.novelty.append(record.novelty)
        self.journal.step(f"{label}: {record.sources} sources, novelty {record.novelty} ({record.seconds:.1f}s)")

    def _visit_best(self, answers: Sequence[Answer]) -> list[Visit]:
        job, harvest = self.journal.job, self.harvest
        count = REFRESH_ROUND_PAGES if job.request.refresh else GAP_ROUND_PAGES if self._answers else FIRST_ROUND_PAGES
        visits = []
        if not self._answers and answers[0].pages and harvest.reader.take(top := answers[0].pages[0].url):
            visits.append(harvest.visit(Visit(top, job.query, vital=True)))
        if self._answers and isinstance(self.worker, Outliner):
            for answer in answers:
                best = [*answer.documents[:5], *(page.url for page in answer.pages[:5])]
                visits += filter(None, [harvest.deepen(best, answer.search.focus)])
        deepened = len(visits) if self._answers else 0
        # When the new searches run dry, what the earlier ones found is still worth reading.
        for candidates in map(harvest.reader.candidates, (answers, self._answers)):
            for url, focus in islice(candidates, max(0, count + deepened - len(visits))):
                vital = url.startswith(LOCAL_SCHEME) or tier(url, job.query) == "primary"
                visits.append(harvest.visit(Visit(url, focus, vital), candidates))
        self._answers += answers
        return visits

    async def _await_most(self, visits: Sequence[Visit], *, last: bool) -> None:
        """A slow site or call does not hold up its round. Its claims join whenever they come."""
        slow_from = time.monotonic() + _SLOW_PAGE_SECONDS

        def most_are(*stages: str) -> bool:
            loading = [visit for visit in visits if visit.stage == "loading"]
            leave_behind = time.monotonic() > slow_from and any(visit.source for visit in self.harvest.visits)
            reached = sum(visit.stage in stages for visit in visits)
            return reached >= _QUORUM * (len(visits) - len(loading) * leave_behind)

        if last:
            await self._until(lambda: most_are("digesting", "done"))
            self.begin_planning()
        await self._until(lambda: most_are("done"))
        await self._until(lambda: all(visit.stage == "done" for visit in visits), _GRACE_SECONDS)

    async def _until(self, reached: Callable[[], bool], seconds: float | None = None) -> None:
        with anyio.move_on_after(seconds):
            while not (reached() or self._stop_if_spent()):
                await anyio.sleep(0.01)

    def _stop_if_spent(self) -> bool:
        """Queued digests would otherwise take the calls that writing needs."""
        spent = self.budget.share >= _LAST_ROUND_SHARE and any(visit.claims for visit in self.harvest.visits)
        if spent and not self.harvest.is_done:
            self.journal.warn(_OUT_OF_BUDGET)
            self.harvest.give_up()
        return spent

    def _reason_to_stop(self) -> str:
        job = self.journal.job
        if not any(visit.source or visit.stage != "done" for visit in self.harvest.visits):
            return "nothing could be read"
        if job.round >= job.request.max_iter:
            return "max_iter reached"
        if self.budget.share >= _LAST_ROUND_SHARE:
            self.journal.warn(_OUT_OF_BUDGET)
            return "most of the budget is spent"
        if self._may_stop_early() and job.novelty[-1] < job.request.novelty:
            return f"novelty {job.novelty[-1]} is below {job.request.novelty}"
        return ""

    def _may_stop_early(self) -> bool:
        job = self.journal.job
        return job.round >= job.request.min_iter and 0 < job.request.novelty < 1

    async def _next_searches(self) -> list[Search]:
        """None when the rounds are over; the journal then has the reason."""
        if not (reason := self._reason_to_stop()):
            # With a slow model this call waits behind the last digests, and may outlast the time for reading.
            with anyio.move_on_after(self.budget.seconds_left - (1 - _LAST_ROUND_SHARE) * self.budget.seconds):
                return await self._gaps()
        self.journal.stopped_by = reason or self._reason_to_stop()
        return []

    async def _gaps(self) -> list[Search]:
        request = self.journal.job.request
        made = list(dict.fromkeys(answer.search.text for answer in self._answers))
        # What may become a web search must not come from the user's own documents.
        findings = self.harvest.findings(made, public=request.sources != "corpus")
        try:
            with self.journal.timed("gaps"):
                proposals = await proposed(self.worker, findings, self.journal.job, self.proposals_folder)
        except WorkerFailed as failure:
            self.journal.warn(f"No further searches were proposed: {failure}")
            proposals = []
        known = set(map(name_key, made))
        texts = [text for text in dict.fromkeys(proposals) if name_key(text) not in known | {""}][:GAP_SEARCHES]
        if not texts and self._may_stop_early():
            self.journal.stopped_by = "no useful search is left"
            return []
        searches = [search_for(text, fresh=bool(request.refresh)) for text in texts]
        return searches if any(search.fresh for search in searches) else [*searches, latest([*texts, request.query][0])]
