"""Save a note in a client's own words, past the same gate as any worker's."""

import re
from dataclasses import dataclass

from ..corpus.errors import CitewellError
from .config import Config
from .evidence.chain import Block, Dropped, Sentence
from .evidence.gate import admit
from .jobs.board import Board
from .jobs.job import Job, Request
from .kms.base import KnowledgeBase
from .kms.changes import Change, Draft
from .kms.front import FrontMatter
from .research.remarks import wordings

MAX_BODY_CHARS = 100_000
# Code writes the title and these closing sections. A writer who copied them from the note has done no harm.
_CLOSING = "|".join(("Map", "Sources", *wordings("open_questions")))
_FURNITURE = re.compile(rf"(?ms)\A\s*# [^\n]*|^## (?:{_CLOSING})[ \t]*$.*?(?=^## |\Z)")


@dataclass(frozen=True)
class Rewritten:
    id: str
    """For undoing it; empty if nothing was saved."""
    sentences: int
    rejected: tuple[Dropped, ...]


def rewrite(config: Config, base: KnowledgeBase, slug: str, body: str) -> Rewritten:
    if len(body) > MAX_BODY_CHARS:
        raise CitewellError(f"The body has {len(body):,} characters. A note holds at most {MAX_BODY_CHARS:,}.")
    note = base.note(slug)
    claims = [*base.claims(note.slug), *base.spare_claims(note.slug)]
    if not claims:
        raise CitewellError(f"{slug} has no recorded claims to write from. Research its subject first.")
    admitted = admit(_FURNITURE.sub("", FrontMatter(body).body), claims, note.query or note.title)
    count = sum(bool(sentence.claims) for block in admitted.blocks for sentence in block.sentences)
    if not (count or admitted.dropped):
        raise CitewellError("The body is empty. Write sentences, each followed by its [c:ID] marks.")
    if not count:
        return Rewritten("", 0, admitted.dropped)
    notices = [said.text for said in base.statements(note.slug) if said.role == "notice"]
    doubts = [Block("notice", (Sentence(text),)) for text in notices if text in wordings("no_answer")]
    blocks = (*doubts, *admitted.blocks, *base.closing(note.slug))
    spare = tuple(claim.id for claim in claims)
    draft = Draft(note.slug, note.title, note.kind, blocks, (), note.lang, note.query, "replace", spare=spare)
    job = Job(Request(f"rewrite {note.slug}", base.name, worker="client"), base.name, str(base.path))
    saved = base.commit(Change(job.id, (draft,)))
    if saved.warnings:
        raise CitewellError(" ".join(saved.warnings))
    job.topic, job.notes = note.slug, [note.slug]
    job.end("done")
    Board(config).save(job)
    return Rewritten(job.id, count, admitted.dropped)
