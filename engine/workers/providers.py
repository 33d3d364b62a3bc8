"""Which workers there are, and where their text goes. Nothing heavy is imported here."""

import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from ...corpus.errors import CitewellError
from ..config import WorkerConfig
from ..web.loopback import is_loopback

BUILTIN = "builtin"


@dataclass(frozen=True)
class Provider:
    key_variables: tuple[str, ...]
    url_variable: str
    default_url: str
    needs_key: bool = True
    concurrency: int = 16

    @property
    def key(self) -> str:
        return next(filter(None, (os.environ.get(name, "").strip() for name in self.key_variables)), "")

    @property
    def url(self) -> str:
        return os.environ.get(self.url_variable, "").strip() or self.default_url

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def is_local(self) -> bool:
        return is_loopback(self.host)


_GEMINI = Provider(
    ("GOOGLE_API_KEY", "GEMINI_API_KEY"), "GOOGLE_GEMINI_BASE_URL", "https://generativelanguage.googleapis.com"
)
PROVIDERS = {
    "openai": Provider(("OPENAI_API_KEY",), "OPENAI_BASE_URL", "https://api.openai.com/v1"),
    "openai-compatible": Provider(("OPENAI_API_KEY",), "OPENAI_BASE_URL", "", needs_key=False),
    "anthropic": Provider(("ANTHROPIC_API_KEY",), "ANTHROPIC_BASE_URL", "https://api.anthropic.com"),
    "gemini": _GEMINI,
    "google": _GEMINI,
    "openrouter": Provider(("OPENROUTER_API_KEY",), "OPENROUTER_BASE_URL", "https://openrouter.ai/api/v1"),
    "deepseek": Provider(("DEEPSEEK_API_KEY",), "DEEPSEEK_BASE_URL", "https://api.deepseek.com"),
    "ollama": Provider(("OLLAMA_API_KEY",), "OLLAMA_BASE_URL", "http://localhost:11434/v1", False, concurrency=1),
}


def provider_of(worker: str) -> Provider:
    """Raises unless the worker is named rightly and has the settings it needs."""
    name, _, model = worker.partition(":")
    if name not in PROVIDERS or not model:
        raise CitewellError(
            f"The worker {worker!r} is not known. Use 'builtin', or PROVIDER:MODEL with one of {', '.join(PROVIDERS)}."
        )
    provider = PROVIDERS[name]
    if not provider.url.startswith(("http://", "https://")):
        raise CitewellError(f"The worker {worker} needs {provider.url_variable}, such as http://localhost:8080/v1.")
    if provider.needs_key and not provider.key:
        raise CitewellError(f"The worker {worker} needs a key. Set {provider.key_variables[0]}.")
    return provider


def chosen_worker(config: WorkerConfig, asked: str) -> str:
    """A caller may choose a model, but not a provider that the user has not set up."""
    worker = asked.strip() or config.model
    if worker == BUILTIN:
        return worker
    if worker.partition(":")[0] != config.model.partition(":")[0]:
        raise CitewellError(
            f"worker_model={worker!r} is not allowed: CITEWELL_WORKER_MODEL is {config.model!r}. "
            "Use 'builtin' or a model of that provider, or change the setting."
        )
    provider_of(worker)
    return worker


def may_see_corpus(config: WorkerConfig, worker: str) -> bool:
    if worker == BUILTIN or config.corpus_to_model:
        return True
    # Ollama on this machine passes a model with such a tag on to its makers' servers.
    if worker.endswith(("-cloud", ":cloud")):
        return False
    return provider_of(worker).is_local


def require_corpus_access(config: WorkerConfig, worker: str) -> None:
    if not may_see_corpus(config, worker):
        raise CitewellError(
            f"This would send your documents to {worker}, which is not on this machine. "
            "Use worker_model='builtin', or allow it with CITEWELL_CORPUS_TO_MODEL=on."
        )
