"""How each provider is reached. Importing this takes seconds, so it is done in a thread while the first search runs."""

import os
import re
from dataclasses import dataclass
from typing import Any

os.environ.setdefault("PYDANTIC_AI_NO_BANNER", "1")

from pydantic_ai import Agent, NativeOutput, PromptedOutput, exceptions
from pydantic_ai.models import Model
from pydantic_ai.settings import ModelSettings
from pydantic_ai.usage import RunUsage

from ..interface import Usage, WorkerFailed, WorkerUnusable
from ..providers import Provider

_MAX_OUTPUT_TOKENS = 4096
_ERROR_CHARS = 200
_BYTES_A_TOKEN = 4
_MARKS_FIRST = re.compile(r"(?m)^([ \t]*(?:[-*] )?)((?:\[c:\w+\] ?)+)([^\n]*?[^\]\s])[ \t]*$")


@dataclass
class Connection:
    worker: str
    provider: Provider
    timeout_seconds: float

    def __post_init__(self) -> None:
        kind, _, name = self.worker.partition(":")
        self._model = _model(kind, name, self.provider.url, self.provider.key or "none")
        self._settings = ModelSettings(
            max_tokens=_MAX_OUTPUT_TOKENS, thinking=False, request_timeout=self.timeout_seconds, max_retries=3
        )
        if kind == "ollama":
            # The library sends nothing for a model whose name it does not know.
            self._settings["extra_body"] = {"reasoning_effort": "none"}
        self._answered = False

    async def ask(self, instructions: str, prompt: str, shape: type, usage: Usage) -> Any:
        native = self._model.profile.get("supports_json_schema_output")
        output = str if shape is str else NativeOutput(shape) if native else PromptedOutput(shape)
        agent = Agent(self._model, instructions=instructions, output_type=output, model_settings=self._settings)
        spent = RunUsage()
        try:
            result = await agent.run(prompt, usage=spent)
        except exceptions.AgentRunError as error:
            raise self._explained(error) from None
        finally:
            usage.calls += spent.requests
            usage.input_tokens += spent.input_tokens
            usage.output_tokens += spent.output_tokens
            usage.cost_usd += float(spent.cost or 0)
        self._answered = True
        if not spent.total_tokens:
            usage.input_tokens += len(prompt.encode()) // _BYTES_A_TOKEN
            usage.output_tokens += len(str(result.output).encode(errors="replace")) // _BYTES_A_TOKEN
            usage.warnings.append(f"{self.worker} reports no usage, so its tokens are estimated.")
        return _marks_last(result.output.encode(errors="replace").decode()) if shape is str else result.output

    def _explained(self, error: exceptions.AgentRunError) -> WorkerFailed | WorkerUnusable:
        provider = self.provider
        # Some servers repeat the key in their refusal.
        said = str(error).replace(provider.key, "***") if len(provider.key) > 3 else str(error)
        said = " ".join(said.split())[:_ERROR_CHARS]
        # Once it has answered, what was gathered is worth more than a quick end.
        fatal = WorkerFailed if self._answered else WorkerUnusable
        match error:
            case exceptions.ModelAuthenticationError():
                return fatal(f"{self.worker} refused the key. Check {provider.key_variables[0]}.")
            case exceptions.ModelNotFoundError():
                return fatal(f"{self.worker} was not found. Check the model's name and {provider.url_variable}.")
            case exceptions.ModelQuotaExceededError():
                return fatal(f"{self.worker} has no quota left. Add credit, or use worker_model='builtin'.")
            case exceptions.ModelRequestTimeout() | exceptions.ModelTimeoutError():
                return WorkerFailed(
                    f"{self.worker} gave no answer in {self.timeout_seconds:g} s. Raise CITEWELL_WORKER_TIMEOUT."
                )
            case exceptions.ModelConnectionError():
                return fatal(f"{self.worker} cannot be reached. Start its server, or check {provider.url_variable}.")
            case exceptions.ModelRateLimitError():
                return WorkerFailed(f"{self.worker} is rate-limited. Lower CITEWELL_WORKER_CONCURRENCY.")
            case exceptions.UnexpectedModelBehavior():
                return WorkerFailed(f"{self.worker} gave no usable answer ({said}).")
        return WorkerFailed(f"{self.worker} failed ({said}).")


def _marks_last(markdown: str) -> str:
    """A model may copy the form in which claims are listed, with the mark before the text."""
    return _MARKS_FIRST.sub(lambda line: line[0] if "[c:" in line[3] else f"{line[1]}{line[3]} {line[2]}", markdown)


def _model(kind: str, name: str, url: str, key: str) -> Model:
    if kind == "anthropic":
        from pydantic_ai.models.anthropic import AnthropicModel
        from pydantic_ai.providers.anthropic import AnthropicProvider

        return AnthropicModel(name, provider=AnthropicProvider(api_key=key, base_url=url))
    if kind in ("gemini", "google"):
        from pydantic_ai.models.google import GoogleModel
        from pydantic_ai.providers.google import GoogleProvider

        return GoogleModel(name, provider=GoogleProvider(api_key=key, base_url=url))
    if kind == "openrouter":
        from pydantic_ai.models.openrouter import OpenRouterModel
        from pydantic_ai.providers.openrouter import OpenRouterProvider

        return OpenRouterModel(name, provider=OpenRouterProvider(api_key=key, base_url=url))
    if kind == "ollama":
        from pydantic_ai.models.ollama import OllamaModel
        from pydantic_ai.providers.ollama import OllamaProvider

        url = f"{url.rstrip('/').removesuffix('/v1')}/v1"
        return OllamaModel(name, provider=OllamaProvider(api_key=key, base_url=url))
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.deepseek import DeepSeekProvider
    from pydantic_ai.providers.openai import OpenAIProvider

    chat_provider = DeepSeekProvider if kind == "deepseek" else OpenAIProvider
    return OpenAIChatModel(name, provider=chat_provider(api_key=key, base_url=url))
