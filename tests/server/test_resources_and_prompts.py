import mcp
import pytest
from loopback import EXAMPLES
from reading import QUERY, page, run_logs


@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_a_wait_reports_progress_and_the_results_are_resources(connect, site, mode):
    site.held, phases = {"search"}, []

    async def told(progress, total, message):
        phases.append(message)
        if "searching" in message:
            site.release.set()

    async with connect(mode, **site.env, CORPUS_DIR=EXAMPLES) as client:
        [job] = (await client.call("research_start", query=QUERY, kms="ท่าเรือ"))["jobs"]
        waited = await client.mcp.call_tool("research_status", {"id": job["id"], "wait": 45}, progress_callback=told)
        [job] = waited.structured_content["jobs"]
        listed = [resource.uri for resource in (await client.mcp.list_resources()).resources]
        texts = [(await client.mcp.read_resource(uri)).contents[0].text for uri in listed]
        for outside in ("kms/x/pages/..%2F..%2Fjobs", "corpus/documents/../memo.md", "kms/none/index.md"):
            with pytest.raises(mcp.MCPError):
                await client.mcp.read_resource(f"citewell://{outside}")
    assert job["state"] == "done" and "round 1/4: searching" in phases
    assert page(job) in texts and run_logs(job) in texts
    assert all(path.read_text(encoding="utf-8") in texts for path in EXAMPLES.iterdir())


async def test_every_prompt_holds_its_argument_and_names_a_real_tool(connect):
    async with connect() as client:
        tools = [tool.name for tool in (await client.mcp.list_tools()).tools]
        prompts = (await client.mcp.list_prompts()).prompts
        for prompt in prompts:
            [message] = (await client.mcp.get_prompt(prompt.name, {prompt.arguments[0].name: "{ค่าจ้าง}"})).messages
            assert "{ค่าจ้าง}" in message.content.text and any(tool in message.content.text for tool in tools)
    assert len(prompts) == 4
