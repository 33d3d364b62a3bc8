"""What the steps of one run share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import anyio

from ..budget import Budget
from ..config import Config
from ..kms.base import KnowledgeBase
from ..kms.changes import NoteInfo
from ..web.client import Web
from ..workers.interface import Worker
from ..workers.providers import BUILTIN, require_corpus_access
from .claims import Harvest
from .digests import Digests
from .journal import Journal
from .local import LocalDocuments
from .pages import Reader
from .rounds import Rounds
from .searches import Searcher


@dataclass
class Run:
    config: Config
    base: KnowledgeBase
    journal: Journal

    def __post_init__(self) -> None:
        self.request = self.journal.job.request
        if self.request.sources != "web":
            # Asked again, since a resumed job may be under other settings than it began with.
            require_corpus_access(self.config.worker, self.request.worker)
        self.budget = Budget(self.request.budget_seconds, self.config.worker.max_tokens, began=self.journal.began)
        self.worker = self._worker()
        self.journal.usage = self.worker.usage

    @asynccontextmanager
    async def gathering(self) -> AsyncIterator[Rounds]:
        request, journal = self.request, self.journal
        local = LocalDocuments(self.config, request.collection, request.scope)
        private = self.config.home / "digests"
        digests = Digests(self.worker, request.query, self.base.digests_dir, private, journal.job.resumed)
        async with Web(self.config.web) as web, anyio.create_task_group() as tasks:
            searcher = Searcher(
                web if request.sources != "corpus" else None, local if request.sources != "web" else None, journal
            )
            harvest = Harvest(Reader(web, local, journal), digests, journal, tasks)
            yield Rounds(searcher, harvest, self.worker, self.budget, journal, self.config.home / "searches")
            harvest.give_up()

    def visible_notes(self) -> list[NoteInfo]:
        """Even the title of a private note stays out of a run on the web alone."""
        return [note for note in self.base.notes() if self.request.sources != "web" or not note.private]

    def _worker(self) -> Worker:
        request = self.request
        if request.worker == BUILTIN:
            from ..workers.builtin.worker import BuiltinWorker

            return BuiltinWorker(request.query, request.lang)
        from ..workers.model.model import Model
        from ..workers.model.worker import ModelWorker

        return ModelWorker(Model(request.worker, self.config.worker, self.budget), request.query, request.lang)
