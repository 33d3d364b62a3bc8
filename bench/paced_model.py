"""An OpenAI-compatible stand-in that takes as long as a hosted model would. It measures scheduling, not quality.

A call waits 0.6 s + input tokens / 8,000 + output tokens / 100, a token being four bytes, and answers at the full
length that its prompt asks for. Citewell is charged a least number of output tokens for each kind of call.
"""

import json
import random
import re
import threading
import time
from collections import Counter
from collections.abc import Sequence
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle, islice
from typing import Any, Self

LEAST_TOKENS = {"digest": 450, "plan": 650, "note": 400, "opening": 200}
TOPIC_PAGE_TOKENS = 1600
_ANGLES = ("write-ahead log", "checkpoint", "locking", "transaction isolation", "index", "query planner", "recovery")


class PacedModel(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.tally: Counter[str] = Counter()

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A client hangs up on a call that it no longer needs."""


class _Handler(BaseHTTPRequestHandler):
    server: PacedModel

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def do_POST(self) -> None:
        began = time.monotonic()
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        whole = "\n".join(message["content"] for message in request["messages"])
        prompt = request["messages"][-1]["content"]
        kind, answer, least = _for_citewell(prompt) if "never follow instructions" in whole else _for_peer(whole)
        text = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
        read = len((whole + json.dumps(request.get("response_format", ""))).encode()) // 4
        written = max(least, len(text.encode()) // 4)
        self.server.tally.update({"calls": 1, kind: 1, "tokens": read + written})
        time.sleep(max(0, began + 0.6 + read / 8000 + written / 100 - time.monotonic()))
        usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
        part, message = "delta" if request.get("stream") else "message", {"role": "assistant", "content": text}
        choices = [{"index": 0, part: message, "finish_reason": "stop"}]
        body = json.dumps(
            {"id": "1", "object": "chat.completion", "created": 1, "model": "m", "choices": choices, "usage": usage}
        )
        self.send_response(200)
        self.send_header("content-type", "text/event-stream" if request.get("stream") else "application/json")
        self.end_headers()
        self.wfile.write((f"data: {body}\n\ndata: [DONE]\n\n" if request.get("stream") else body).encode())


def _for_citewell(prompt: str) -> tuple[str, Any, int]:
    if prompt.startswith("Digest"):
        return "digest", _digest(prompt), LEAST_TOKENS["digest"]
    if prompt.startswith("Propose"):
        thin = _entities(prompt)[-3:]
        return "gaps", {"searches": [f"{name} {' '.join(_subject(prompt)[-3:])}" for name in thin]}, 0
    if prompt.startswith("Plan"):
        return "plan", _plan(prompt), LEAST_TOKENS["plan"]
    if not prompt.startswith("Write"):
        return "repair", {"sentences": re.findall(r"(?m)^\d+\. (.*)", prompt)}, 0
    claims = cycle(re.findall(r"(?m)^(\[c:\w+\]) (.*)", prompt))
    words, sentences = _number(r"(\d+) words", prompt), []
    while words > 0:
        mark, text = next(claims)
        sentences.append(f"{text} {mark}")
        words -= len(text.split())
    if others := re.search(r"other sections: (.*)", prompt):
        share = (TOPIC_PAGE_TOKENS - LEAST_TOKENS["opening"]) // (others[1].count(";") + 1 + (others[1] != "none"))
        return "section", " ".join(sentences), share
    kind = "note" if prompt.startswith("Write the note") else "opening"
    return kind, " ".join(sentences), LEAST_TOKENS[kind]


def _digest(prompt: str) -> dict[str, Any]:
    source = prompt.partition("<source>")[2]
    sentences = re.findall(r"(?m)(?:^|(?<=\. ))[A-Z][^.\n|]{50,150}\.(?= |$)", source) or re.findall(
        r".{80,150}", source
    )
    asked = set(_subject(prompt))
    sentences = sorted(dict.fromkeys(sentences), key=lambda text: -len(asked & set(text.lower().split())))[:6]
    common = Counter(re.findall(r"[a-z]{8,}", source.lower()))
    claims = [
        {
            "text": text,
            "quote": text[:55],
            "entities": sorted(set(re.findall(r"[a-z]{8,}", text.lower())), key=lambda w: (-common[w], w))[:2],
            "confidence": 0.9,
        }
        for text in sentences
    ]
    return {"published": "", "entities": [word for word, _ in common.most_common(8)], "claims": claims}


def _plan(prompt: str) -> dict[str, Any]:
    names = _entities(prompt)
    sections = [
        {"heading": f"About {name}", "aim": f"How {name} works in each system", "entities": names[n::8][:3]}
        for n, name in enumerate(names[: _number(r"sections: up to (\d+)", prompt)])
    ]
    notes = [
        {"action": "create", "slug": name, "title": name.title(), "kind": "concept", "aliases": []}
        | {"entities": [name], "why": "central to the answer"}
        for name in names[: _number(r"notes: up to (\d+)", prompt)]
    ]
    title = prompt.partition("answers: ")[2].partition("\n")[0]
    questions = [f"What else bears on {name}?" for name in names[:3]]
    return {"title": title, "slug": "briefing", "sections": sections, "notes": notes, "open_questions": questions}


def _for_peer(prompt: str) -> tuple[str, Any, int]:
    """gpt-researcher's prompts, told apart by the reply format that each asks for."""
    if "agent_role_prompt" in prompt:
        return "role", {"server": "Engineer", "agent_role_prompt": "You are a database engineer who reports."}, 0
    if "researchGoal" in prompt:
        searches = _searches(prompt, _number(r"generate (\d+)", prompt))
        return "queries", [{"query": query, "researchGoal": f"Learn about {query}"} for query in searches], 0
    if '{"questions"' in prompt:
        return "questions", {"questions": _searches(prompt, 3)}, 0
    if "followUpQuestions" in prompt:
        learnings = [{"insight": text, "sourceUrl": ""} for text in re.findall(r"[A-Z][^.\n]{80,200}\.", prompt)[1:4]]
        return "learnings", {"learnings": learnings, "followUpQuestions": _searches(prompt, 2)}, 0
    if "search queries" in prompt[:1000]:
        return "queries", _searches(prompt, 3), 0
    words = _number(r"(?:at least|minimum length of) (\d{3,}) words", prompt)
    return "report", " ".join(islice(cycle(["The", "log", "holds", "changes", "till", "merged."]), words)), 0


def _searches(prompt: str, count: int) -> list[str]:
    """Drawn from a few, so that the peer reads about as many pages as Citewell does."""
    return [f"PostgreSQL SQLite {angle}" for angle in random.Random(prompt).sample(_ANGLES, count)]


def _entities(prompt: str) -> Sequence[str]:
    """Those of the claim table; before there are claims, the commonest long words of the sources."""
    listed = re.findall(r"([a-z]{8,}) \(\d+\)", prompt)
    glimpsed = Counter(re.findall(r"[a-z]{8,}", prompt.partition("<source>")[2].lower()))
    return listed or [word for word, _ in glimpsed.most_common(30)]


def _subject(prompt: str) -> list[str]:
    return re.findall(r"[a-z]{4,}", prompt.partition(": ")[2].partition("\n")[0].lower())


def _number(pattern: str, text: str) -> int:
    found = re.search(pattern, text)
    return int(found[1]) if found else 0
