import re
import subprocess
from contextlib import asynccontextmanager, contextmanager

import anyio
import httpx2
import mcp
import pytest
from conftest import COMMAND, Citewell
from loopback import EXAMPLES
from mcp.client.streamable_http import streamable_http_client
from reading import QUERY

BEARER = {"authorization": "Bearer open-sesame"}
LIST_TOOLS = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


@pytest.fixture
def serve(environment, tmp_path):
    @contextmanager
    def running(*flags, **settings):
        command = [*COMMAND, "serve", "--http", "--port", "0", *flags]
        with subprocess.Popen(command, env=environment(**settings), cwd=tmp_path, stderr=subprocess.PIPE) as server:
            try:
                yield re.search(r"http://\S+", server.stderr.readline().decode())[0]
            finally:
                server.kill()

    return running


@asynccontextmanager
async def client_of(url, mode):
    async with (
        httpx2.AsyncClient(headers=BEARER, timeout=60, verify=False) as http,
        mcp.Client(streamable_http_client(url, http_client=http), mode=mode) as client,
    ):
        yield Citewell(client)


async def test_twenty_clients_search_at_once_and_lose_no_usage_row(serve, tmp_path):
    async def search(number):
        async with client_of(url, "legacy" if number % 2 else "auto") as client:
            for turn in range(5):
                assert (await client.call("corpus_search", query=f"severance {number} {turn}", k=1))["hits"]

    log = tmp_path / "usage.tsv"
    with serve(CITEWELL_TOKEN="open-sesame", CORPUS_DIR=EXAMPLES, CORPUS_USAGE_LOG=log) as url:
        async with anyio.create_task_group() as tasks:
            for number in range(20):
                tasks.start_soon(search, number)
    queries = [row.split("\t")[2] for row in log.read_text(encoding="utf-8").splitlines()]
    assert sorted(queries) == sorted(f"severance {number} {turn}" for number in range(20) for turn in range(5))


def test_the_token_host_and_origin_are_checked(serve):
    with serve("--allow-host", "notes.test", CITEWELL_TOKEN="open-sesame") as url:
        replies = [
            httpx2.post(url, json=LIST_TOOLS, headers=headers, verify=False)
            for headers in (
                {},
                {"authorization": "Bearer wrong"},
                BEARER | {"host": "rebound.test"},
                BEARER | {"origin": "http://other.test"},
                BEARER | {"origin": "http://127.0.0.1:1"},
                BEARER | {"host": "notes.test", "origin": "https://notes.test"},
            )
        ]
    assert [reply.status_code for reply in replies[:-1]] == [401, 401, 421, 403, 403]
    assert not any("corpus_search" in reply.text for reply in replies[:-1])
    assert replies[-1].json()["jsonrpc"] == "2.0"


def test_it_refuses_to_listen_beyond_loopback_without_a_token(cli):
    refused = cli("serve", "--http", "--host", "citewell.invalid")
    assert refused.returncode == 2 and "CITEWELL_TOKEN" in refused.stderr


async def test_nothing_is_attached_over_http(serve, site):
    with serve(**site.env) as url:
        async with client_of(url, "auto") as client:
            job = await client.research(QUERY, max_iter=1)
            assert (await client.call("kms_use"))["attached"] == ""
            assert "Pass kms" in await client.fails("kms_use", name=job["kms"])
