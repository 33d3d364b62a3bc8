"""Research time beside gpt-researcher's, on one slow test web and one paced stand-in model.

python bench/research_speed.py TESTWEB_PY FOLDER... --peer PYTHON_WITH_GPT_RESEARCHER

Citewell is timed as a whole `citewell research` process, imports included; the peer without its imports.
"""

import argparse
import json
import os
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from paced_model import PacedModel

QUESTIONS = (
    "How does write-ahead logging differ between PostgreSQL and SQLite?",
    "How do PostgreSQL and SQLite handle locking and concurrent transactions?",
    "What kinds of index do PostgreSQL and SQLite offer, and how does the planner choose one?",
)
THREE_ROUNDS = ("--min-iter", "3", "--max-iter", "3")
Figures = dict[str, float]


@dataclass
class Bench:
    web: Any
    model: PacedModel
    scratch: Path
    peer: str

    def citewell(self, kms: str, flags: tuple[str, ...], question: str) -> Figures:
        kms = f"{kms}-{QUESTIONS.index(question)}"
        command = [sys.executable, "-P", "-m", "citewell.server", "research", question, "--kms", kms, "--json", *flags]
        began = time.perf_counter()
        done = self._run(command, CITEWELL_HOME=str(self.scratch), CITEWELL_WORKER_MODEL="openai-compatible:m")
        [job] = json.loads(done)["jobs"]
        return {"seconds": time.perf_counter() - began, "sources": job["sources"], "notes": 1 + len(job["notes"])}

    def gpt_researcher(self, report_type: str, question: str) -> Figures:
        done = self._run(
            [self.peer, str(Path(__file__).resolve().with_name("gpt_researcher_run.py")), report_type, question],
            **dict.fromkeys(("FAST_LLM", "SMART_LLM", "STRATEGIC_LLM"), "openai:m"),
            RETRIEVER="searx",
            SEARX_URL=self.web.search_url,
            CONTEXT_FILTER="keyword",
            ALLOW_PRIVATE_URLS="true",
            LITELLM_LOCAL_MODEL_COST_MAP="True",
            DO_NOT_TRACK="1",
            HTTPS_PROXY="http://127.0.0.1:9",  # Whatever it tries to download fails at once, on this machine.
        )
        return json.loads(done.splitlines()[-1])

    def measure(self, run: Callable[[str], Figures], question: str) -> Figures:
        self.model.tally.clear()
        self.web.requests.clear()
        figures = run(question)
        pages = {request["page"] for request in self.web.requests if "page" in request}
        return figures | {"pages": len(pages)} | {key: self.model.tally[key] for key in ("calls", "digest", "tokens")}

    def _run(self, command: list[str], **settings: str) -> str:
        settings |= self.web.env | {"OPENAI_BASE_URL": self.model.url, "OPENAI_API_KEY": "none"}
        done = subprocess.run(
            command, env=os.environ | settings, cwd=self.scratch, capture_output=True, encoding="utf-8", check=False
        )
        if done.returncode:
            sys.exit(done.stdout + done.stderr)
        return done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("testweb")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--peer", default="", help="without it, only Citewell is timed")
    options = parser.parse_args()
    test_web = runpy.run_path(options.testweb)["TestWeb"](options.folders, hosts=12, latency=True)
    with test_web as web, PacedModel() as model, tempfile.TemporaryDirectory() as scratch:
        bench = Bench(web, model, Path(scratch), options.peer)
        runs = {
            "three rounds": partial(bench.citewell, "deep", THREE_ROUNDS),
            "the same again": partial(bench.citewell, "deep", THREE_ROUNDS),
            "one round": partial(bench.citewell, "quick", ("--max-iter", "1", "--max-notes", "1")),
            "builtin": partial(bench.citewell, "builtin", (*THREE_ROUNDS, "--worker-model", "builtin")),
        }
        if options.peer:
            runs |= {f"peer {kind}": partial(bench.gpt_researcher, kind) for kind in ("deep", "research_report")}
        medians = {}
        for name, run in runs.items():
            results = [bench.measure(run, question) for question in QUESTIONS]
            medians[name] = statistics.median(result["seconds"] for result in results)
            columns = (f"{key} {'/'.join(f'{result[key]:.0f}' for result in results)}" for key in results[0])
            print(f"{name}: median {medians[name]:.1f} s;", "; ".join(columns), flush=True)
    for ours, theirs in (("three rounds", "deep"), ("one round", "research_report"), ("builtin", "deep")):
        if options.peer:
            print(f"{ours}: {medians[ours] / medians[f'peer {theirs}']:.2f} of the peer's {theirs}")


if __name__ == "__main__":
    main()
