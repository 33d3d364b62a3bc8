"""What reaches each provider's API, seen by a stand-in that replies in that provider's form."""

import json
from datetime import date

import pytest
from loopback import StandInModel
from reading import QUERY, page


class Anthropic(StandInModel):
    def reply(self, url, body, headers):
        request = json.loads(body)
        self.requests.append((url.path, headers, request))
        text = self.answer(request["messages"][-1]["content"][0]["text"])
        message = {"id": "1", "type": "message", "role": "assistant", "model": request["model"]}
        usage = {"input_tokens": 1000, "output_tokens": 100}
        return 200, message | {"content": [{"type": "text", "text": text}], "stop_reason": "end_turn", "usage": usage}


class Gemini(StandInModel):
    def reply(self, url, body, headers):
        request = json.loads(body)
        self.requests.append((url.path, headers, request))
        content = {"role": "model", "parts": [{"text": self.answer(request["contents"][-1]["parts"][0]["text"])}]}
        usage = {"promptTokenCount": 1000, "candidatesTokenCount": 100}
        return 200, {"candidates": [{"content": content, "finishReason": "STOP"}], "usageMetadata": usage}


class OpenRouter(StandInModel):
    def reply(self, url, body, headers):
        status, reply = super().reply(url, body, headers)
        reply["choices"][0]["native_finish_reason"] = "stop"
        return status, reply | {"provider": "OpenAI", "usage": reply["usage"] | {"cost": 0.002}}


SCHEMA = ("response_format", "type"), "json_schema"
NO_REASONING = ("reasoning_effort",), "none"
PROVIDERS = {
    "openai:gpt-5.1": (StandInModel, "OPENAI_API_KEY", "OPENAI_BASE_URL", [SCHEMA, NO_REASONING]),
    "deepseek:deepseek-v4-flash": (
        StandInModel,
        "DEEPSEEK_API_KEY",
        "DEEPSEEK_BASE_URL",
        [(("response_format", "type"), "json_object"), NO_REASONING, (("max_tokens",), 4096)],
    ),
    "openrouter:openai/gpt-5.1": (
        OpenRouter,
        "OPENROUTER_API_KEY",
        "OPENROUTER_BASE_URL",
        [SCHEMA, (("reasoning", "effort"), "none")],
    ),
    "ollama:qwen3:4b": (
        StandInModel,
        "OLLAMA_API_KEY",
        "OLLAMA_BASE_URL",
        [SCHEMA, NO_REASONING, (("max_tokens",), 4096)],
    ),
    "anthropic:claude-haiku-4-5": (
        Anthropic,
        "ANTHROPIC_API_KEY",
        "ANTHROPIC_BASE_URL",
        [(("output_config", "format", "type"), "json_schema"), (("thinking", "type"), None)],
    ),
    "gemini:gemini-2.5-flash": (
        Gemini,
        "GEMINI_API_KEY",
        "GOOGLE_GEMINI_BASE_URL",
        [
            (("generationConfig", "responseMimeType"), "application/json"),
            # The least that is safe: Google may reroute this name to a model that refuses 0.
            (("generationConfig", "thinkingConfig", "thinking_budget"), 128),
        ],
    ),
}


def dig(value, path):
    for key in path:
        value = (value or {}).get(key)
    return value


@pytest.mark.parametrize("worker", PROVIDERS)
async def test_each_provider_is_asked_in_its_own_form(connect, site, worker):
    stand_in, key_variable, url_variable, expected = PROVIDERS[worker]
    with stand_in() as model:
        settings = {"CITEWELL_WORKER_MODEL": worker, key_variable: "the-key", url_variable: model.url}
        async with connect(**site.env, **settings) as client:
            job = await client.research(QUERY, max_iter=1)
    _, headers, digest = model.requests[0]
    assert [(path, dig(digest, path)) for path, _ in expected] == expected, {**digest, "messages": ""}
    assert "the-key" in str(headers) and f"Today is {date.today()}" in json.dumps(digest)
    assert not any(request.get("tools") or request.get("stream") for *_, request in model.requests)
    assert job["input_tokens"] == 1000 * len(model.requests) and "In short" in page(job)
    assert (job["cost_usd"] > 0) != worker.startswith("ollama")
