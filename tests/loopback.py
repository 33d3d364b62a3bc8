"""Stand-ins on loopback: a small web with a SearXNG-style search, and an OpenAI-compatible model."""

import html
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, quote, unquote, urlsplit

from markdown_it import MarkdownIt

EXAMPLES = Path(__file__).parent.parent / "examples" / "documents"


class Loopback(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def log_message(self, *_):
                pass

            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                status, reply = outer.reply(urlsplit(self.path), body, self.headers)
                kind = "text/html; charset=utf-8" if isinstance(reply, str) else "application/json"
                data = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
                self.send_response(status)
                self.send_header("content-type", kind)
                self.send_header("content-length", str(len(data)))
                self.end_headers()
                self.wfile.write(data)

            do_POST = do_GET

        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.release = threading.Event()
        self.holding = threading.Event()

    def hold(self):
        """Keep a job at a known point until `release` is set."""
        self.holding.set()
        self.release.wait(60)

    def handle_error(self, *_):
        """A cancelled job hangs up."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.release.set()
        self.shutdown()
        self.server_close()


class Site(Loopback):
    """Serves `pages`, a map from name to Markdown; at first, the example documents."""

    def __init__(self):
        super().__init__()
        self.pages = {path.stem: path.read_text(encoding="utf-8") for path in sorted(EXAMPLES.iterdir())}
        self.searches, self.fresh, self.held, self.broken = [], [], set(), set()
        self.env = {"SEARXNG_URL": self.url, "CITEWELL_ALLOW_HOSTS": "127.0.0.1"}

    def address(self, name):
        return f"{self.url}/{quote(name)}"

    def reply(self, url, body, headers):
        name = unquote(url.path[1:])
        if name in self.held:
            self.hold()
        if name == "search":
            return 200, self.search(parse_qs(url.query))
        if name not in self.pages or name in self.broken:
            return 404, "Not found"
        text = self.pages[name]
        title = html.escape(text.splitlines()[0].lstrip("# "))
        article = MarkdownIt("js-default", {"breaks": True}).render(text)
        return 200, f"<html><head><title>{title}</title></head><body><main>{article}</main></body></html>"

    def search(self, parameters):
        query = parameters["q"][0]
        self.searches.append(query)
        self.fresh += [query] * ("time_range" in parameters)
        pieces = {query.lower()[n : n + 5] for n in range(len(query) - 4)}
        scores = {name: sum(piece in text.lower() for piece in pieces) for name, text in self.pages.items()}
        names = sorted((name for name in scores if scores[name] > 1), key=lambda name: -scores[name])
        return {"results": [{"url": self.address(name), "title": name} for name in names]}


class StandInModel(Loopback):
    """Restates its sources faithfully. A test changes that with `edit(kind, prompt, reply)`, or returns a status."""

    IDEAS = ("overtime", "severance", "annual leave", "night")

    def __init__(self):
        super().__init__()
        self.calls, self.requests = [], []
        self.edit = lambda kind, prompt, reply: reply
        self.env = {"CITEWELL_WORKER_MODEL": "openai-compatible:stand-in", "OPENAI_BASE_URL": f"{self.url}/v1"}

    def prompts(self, kind):
        return [prompt for called, prompt in self.calls if called == kind]

    def reply(self, url, body, headers):
        request = json.loads(body)
        self.requests.append((url.path, headers, request))
        answer = self.answer(request["messages"][-1]["content"])
        if isinstance(answer, int):
            return answer, {"error": {"message": f"refused {headers.get('authorization')}"}}
        return 200, {
            "id": "1",
            "object": "chat.completion",
            "created": 1,
            "model": request["model"],
            "choices": [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": answer}}],
            "usage": {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100},
        }

    def answer(self, prompt):
        starts = {"Digest": "digest", "Propose": "gaps", "Plan": "plan", "Write": "write", "A": "repair"}
        kind = starts[prompt.split()[0]]
        self.calls.append((kind, prompt))
        answer = self.edit(kind, prompt, getattr(self, kind)(prompt))
        return json.dumps(answer) if isinstance(answer, dict) else answer

    def digest(self, prompt):
        lines = prompt.partition("<source>")[2].splitlines()
        sentences = [part for line in lines for part in re.split(r"(?<=\.) ", line) if re.match(r"[A-Z].*\.$", part)]
        claims = [
            {"text": text, "quote": text[:60], "entities": [idea], "confidence": 0.9}
            for idea in self.IDEAS
            for text in [text for text in sentences if idea in text.lower()][:2]
        ]
        return {"published": "", "entities": [claim["entities"][0] for claim in claims], "claims": claims[:6]}

    def gaps(self, prompt):
        return {"searches": ["severance pay of a crew member"]}

    def plan(self, prompt):
        notes = [
            {"action": "create", "slug": idea.replace(" ", "-"), "title": idea.capitalize(), "kind": "concept"}
            | {"aliases": [], "entities": [idea], "why": "It is asked about."}
            for idea in self.IDEAS[:3]
        ]
        sections = [{"heading": "The rules", "aim": "Overtime and severance", "entities": list(self.IDEAS)}]
        return {"title": "Pay in Veldra", "slug": "veldra-pay", "sections": sections, "notes": notes} | {
            "open_questions": ["Who enforces the rules?"]
        }

    def write(self, prompt):
        claims = re.findall(r"^(\[c:\w+\]) (.*)$", prompt, re.MULTILINE)[: 2 if "the opening of" in prompt else 20]
        return "\n\n".join(f"In short, {text[0].lower()}{text[1:]} {mark}" for mark, text in claims)

    def repair(self, prompt):
        return {"sentences": []}
