"""A real server process behind a real MCP client, and the real command line, each in a temporary home."""

import os
import subprocess
import sys
from contextlib import asynccontextmanager

import mcp
import pytest
from loopback import Site, StandInModel

COMMAND = [sys.executable, "-P", "-m", "citewell.server"]
NOTHING_LISTENS = "http://127.0.0.1:9"


class Citewell:
    def __init__(self, client):
        self.mcp = client

    async def call(self, tool, /, **arguments):
        result = await self.mcp.call_tool(tool, arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content or result.content[0].text

    async def fails(self, tool, /, **arguments):
        result = await self.mcp.call_tool(tool, arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text

    async def finish(self, started):
        [job] = (await self.call("research_status", id=started["jobs"][0]["id"], wait=45))["jobs"]
        return job

    async def research(self, query, /, expect="done", **options):
        job = await self.finish(await self.call("research_start", query=query, **options))
        assert job["state"] == expect, job
        return job


@pytest.fixture
def environment(tmp_path):
    """Settings for a process. The search backend is never a public one."""

    def build(**settings):
        inherited = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
        defaults = {"CITEWELL_HOME": tmp_path / "home", "SEARXNG_URL": NOTHING_LISTENS}
        return inherited | {name: str(value) for name, value in (defaults | settings).items()}

    return build


@pytest.fixture
def connect(tmp_path, environment):
    @asynccontextmanager
    async def open_client(mode="legacy", **settings):
        server = mcp.StdioServerParameters(
            command=COMMAND[0], args=[*COMMAND[1:], "serve"], env=environment(**settings), cwd=tmp_path
        )
        async with mcp.Client(server, mode=mode) as client:
            yield Citewell(client)

    return open_client


@pytest.fixture
def cli(tmp_path, environment):
    def run(*arguments, stdin="", **settings):
        return subprocess.run(
            [*COMMAND, *map(str, arguments)],
            env=environment(**settings),
            cwd=tmp_path,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=90,
        )

    return run


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def model():
    with StandInModel() as model:
        yield model
