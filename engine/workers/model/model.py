"""A language model, within a job's limits."""

import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

import anyio
import anyio.to_thread

from ...budget import Budget
from ...config import WorkerConfig
from ..interface import WorkerFailed
from ..providers import provider_of
from .prompts import instructions

if TYPE_CHECKING:
    from .connection import Connection

SLOW_CALL_SECONDS = 30

T = TypeVar("T")


class Model:
    def __init__(self, name: str, config: WorkerConfig, budget: Budget) -> None:
        self.name = name
        self.usage = budget.usage
        self._config = config
        self._budget = budget
        self._provider = provider_of(name)
        if self._provider.is_local:
            # A proxy would take the prompts, and with them the user's documents, off this machine.
            for variable in ("no_proxy", "NO_PROXY"):
                os.environ[variable] = (
                    f"{os.environ.get('no_proxy') or os.environ.get('NO_PROXY', '')},{self._provider.host}"
                )
        self._lanes = config.concurrency or self._provider.concurrency
        self._turn = anyio.Semaphore(self._lanes)
        self._call_seconds: list[float] = []
        self._connecting = ThreadPoolExecutor(1).submit(self._connect)

    async def ask(self, prompt: str | Callable[[], str], shape: type[T]) -> T:
        """A prompt that is given as a function is made when its turn comes."""
        async with self._turn:
            connection = await anyio.to_thread.run_sync(self._connecting.result, abandon_on_cancel=True)
            if self._budget.token_share >= 1:
                raise WorkerFailed(f"{self._budget.exhausted}.")
            began = time.monotonic()
            try:
                return await connection.ask(
                    instructions(), prompt if isinstance(prompt, str) else prompt(), shape, self.usage
                )
            finally:
                self._note_pace(time.monotonic() - began)

    @property
    def struggles(self) -> bool:
        """Whether a call has come near the time limit."""
        return max(self._call_seconds, default=0) > self._config.timeout_seconds / 2

    def calls_left(self) -> float:
        """How many more calls fit in the time that is left, at the pace so far."""
        if not self._call_seconds:
            return float("inf")
        return self._lanes * (self._budget.seconds_left * len(self._call_seconds) / sum(self._call_seconds))

    def _note_pace(self, seconds: float) -> None:
        self._call_seconds.append(max(seconds, 0.001))
        mean = sum(self._call_seconds) / len(self._call_seconds)
        if mean > SLOW_CALL_SECONDS and not any("is slow" in warning for warning in self.usage.warnings):
            self.usage.warnings.append(
                f"The worker {self.name} is slow ({mean:.0f} s a call), so the result may be smaller. "
                "Use a faster model or worker_model='builtin', or raise budget_time."
            )

    def _connect(self) -> "Connection":
        from .connection import Connection

        return Connection(self.name, self._provider, self._config.timeout_seconds)
