"""The searches that a model proposed for a round. A repeat makes the same, and so meets the pages it has paid for."""

import json
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ..files import keep_newest, write_whole
from ..jobs.job import Job
from ..workers.interface import Findings, Outliner, Worker

_KEPT_SECONDS = 7 * 24 * 3600
_KEPT_ROUNDS = 1000


async def proposed(worker: Worker, findings: Findings, job: Job, folder: Path) -> list[str]:
    if not isinstance(worker, Outliner):
        return await worker.gaps(findings)
    request = job.request
    asked = (job.kms_path, job.worker, job.round, job.query, request.sources, request.collection, request.scope)
    path = folder / f"{sha256(ascii((*asked, request.urls)).encode()).hexdigest()[:32]}.json"
    with suppress(FileNotFoundError, ValueError):
        if time.time() - path.stat().st_mtime < _KEPT_SECONDS:
            return json.loads(path.read_bytes())
    searches = await worker.gaps(findings)
    write_whole(path, json.dumps(searches), private=True)
    keep_newest(folder, _KEPT_ROUNDS)
    return searches
