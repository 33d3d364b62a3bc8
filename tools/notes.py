"""Tools that read the knowledge bases."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypedDict

from ..corpus.errors import CitewellError
from ..engine.config import Config
from ..engine.jobs.board import Board
from ..engine.jobs.job import Job
from .arguments import Arg
from .paging import REPLY_CHARS

if TYPE_CHECKING:
    from ..engine.kms.base import KnowledgeBase
    from ..engine.kms.shelf import Shelf


class Shelved(TypedDict):
    name: str
    notes: int


class KnowledgeBases(TypedDict):
    knowledge_bases: list[Shelved]
    attached: str
    hint: str


def research_show(
    config: Config,
    id: Annotated[str, Arg("A finished job: shows its topic page.")] = "",
    kms: Annotated[str, Arg("Default: the attached knowledge base.")] = "",
    slug: Annotated[str, Arg("A note, as in [[slug]]. None: the index of notes.")] = "",
    evidence: Annotated[bool, Arg("Add the note's claim ids and their passages.")] = False,
    offset: Annotated[int, Arg("The next_offset of a reply that was cut.", 0)] = 0,
) -> str:
    """Read a job's topic page, a note, or the index of a knowledge base, as Markdown with numbered citations."""
    text = page(config, id, kms, slug, evidence)
    if offset and offset >= len(text):
        raise CitewellError(f"offset={offset} is past the end: the page has {len(text):,} characters.")
    if len(text) - offset <= REPLY_CHARS:
        return text[offset:]
    end = text.rfind("\n", offset + REPLY_CHARS // 2, offset + REPLY_CHARS) + 1 or offset + REPLY_CHARS
    return (
        f"{text[offset:end]}\n[Cut at {end} of {len(text)} characters. next_offset={end}: call again with that offset.]"
    )


def kms_use(config: Config, name: Annotated[str, Arg("The one to attach. None: only list.")] = "") -> KnowledgeBases:
    """List the knowledge bases, or attach one to this project, so that later calls use it by default."""
    shelf = _shelf(config)
    if name:
        if config.project is None:
            raise CitewellError(f"Nothing is attached over HTTP. Pass kms={name!r} in each call instead.")
        shelf.attach(shelf.open(name).name)
    bases = [Shelved(name=name, notes=len(shelf.open(name).notes())) for name in shelf.names()]
    hint = f"They are in {config.kms_dir}." if bases else "There are none yet: the first research job makes one."
    return {"knowledge_bases": bases, "attached": shelf.attached(), "hint": hint}


def page(config: Config, id: str = "", kms: str = "", slug: str = "", evidence: bool = False) -> str:
    if id:
        job = Board(config).job(id)
        if job.active:
            raise CitewellError(f"{id} has not ended ({job.phase}). Wait with research_status(id='{id}', wait=45).")
        if job.state != "done" or job.request.dry_run:
            if not job.log:
                raise CitewellError(f"{id} is {job.state}, so it has no page. {job.error}".strip())
            return Path(job.kms_path, job.log).read_text(encoding="utf-8")
        base, slug = base_of(config, job), slug or job.topic
    else:
        base = open_base(config, kms)
    if not slug:
        return base.index()
    return base.read(slug) + (_evidence(base, slug) if evidence else "")


def open_base(config: Config, kms: str) -> "KnowledgeBase":
    shelf = _shelf(config)
    if not (name := kms or shelf.attached()):
        known = ", ".join(shelf.names())
        repair = f"Pass kms, one of: {known}." if known else "There is none yet: start with research_start."
        raise CitewellError(f"No knowledge base is attached. {repair}")
    return shelf.open(name)


def base_of(config: Config, job: Job) -> "KnowledgeBase":
    """The process that ran the job may have had another folder of knowledge bases."""
    return open_base(replace(config, kms_dir=Path(job.kms_path).parent), job.kms)


def _evidence(base: "KnowledgeBase", slug: str) -> str:
    """Claims that share a passage are listed together, so that it is shown once."""
    marks: dict[tuple[str, str], list[str]] = {}
    for claim in (*base.claims(slug), *base.spare_claims(slug)):
        origin = ", ".join(filter(None, (claim.source.title, claim.passage.heading)))
        marks.setdefault((origin, claim.passage.text), []).append(f"[c:{claim.id}] {claim.text}")
    entries = [
        "\n".join([*claims, f"Passage ({origin}):", *(f"> {line}" for line in passage.splitlines())])
        for (origin, passage), claims in marks.items()
    ]
    return "\n## Evidence\n\n" + ("\n\n".join(entries) or "No claims are recorded for this page.") + "\n"


def _shelf(config: Config) -> "Shelf":
    # The knowledge base's libraries would slow the server's start.
    from ..engine.kms.shelf import Shelf

    return Shelf(config)
