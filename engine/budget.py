"""The time and the tokens that a job may spend."""

import time
from dataclasses import dataclass, field

from .workers.interface import Usage


@dataclass
class Budget:
    seconds: float
    tokens: int
    usage: Usage = field(default_factory=Usage)
    began: float = field(default_factory=time.monotonic)

    @property
    def seconds_left(self) -> float:
        return self.seconds - (time.monotonic() - self.began)

    @property
    def token_share(self) -> float:
        return (self.usage.input_tokens + self.usage.output_tokens) / self.tokens

    @property
    def share(self) -> float:
        """How much is spent of whichever is nearer its end."""
        return max(1 - self.seconds_left / self.seconds, self.token_share)

    @property
    def exhausted(self) -> str:
        if self.token_share >= 1:
            return f"research token budget exhausted ({self.tokens:,} tokens). Raise CITEWELL_MAX_TOKENS"
        return f"research time budget exhausted ({self.seconds:g} s). Raise budget_time"
