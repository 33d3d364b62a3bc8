import re
from datetime import date

from loopback import EXAMPLES
from reading import QUERY, assert_all_links_resolve, page, pages, prose, run_logs


async def test_notes_are_in_the_models_prose_and_a_repeat_pays_for_no_digest(connect, site, model):
    async with connect(**site.env, **model.env) as client:
        job = await client.research(QUERY)
        calls, digests = len(model.calls), len(model.prompts("digest"))
        await client.research(QUERY)
    assert set(job["notes"]) == {"overtime", "severance", "annual-leave"}
    assert "In short, the ferry company must pay a crew member overtime at 1.25 times" in prose(page(job, "overtime"))
    assert "[[overtime" in page(job) and "Who enforces the rules?" in page(job)
    assert (job["input_tokens"], job["output_tokens"]) == (1000 * calls, 100 * calls)
    assert len(model.prompts("gaps")) == 1
    assert digests == job["sources"] == len(model.prompts("digest"))
    assert all(f"Today is {date.today()}" in request["messages"][0]["content"] for *_, request in model.requests)
    assert_all_links_resolve(job)


async def test_an_invented_quote_is_dropped_and_one_failed_note_costs_only_that_note(connect, site, model):
    invented = {"text": "Overtime is paid in herring.", "quote": "overtime is paid in herring"}

    def misbehave(kind, prompt, reply):
        if kind == "digest":
            reply["claims"].insert(0, invented | {"entities": ["overtime"], "confidence": 1})
        return 400 if prompt.startswith('Write the note "Severance"') else reply

    model.edit = misbehave
    async with connect(**site.env, **model.env) as client:
        job = await client.research(QUERY)
    assert set(pages(job)) == {"veldra-pay", "overtime", "annual-leave"}
    assert "paid in herring" not in "".join(pages(job).values())
    assert "Overtime is paid in herring. — the quote is not in" in run_logs(job)
    assert "severance was not written" in job["warnings"][0]
    assert_all_links_resolve(job)


async def test_a_refused_sentence_is_repaired_once(connect, site, model):
    def slip_then_mend(kind, prompt, reply):
        if kind == "repair":
            return {"sentences": [prompt.partition("1. ")[2].partition("\n")[0].replace("7.25", "1.25")]}
        return reply.replace("1.25", "7.25") if kind == "write" else reply

    model.edit = slip_then_mend
    async with connect(**site.env, **model.env) as client:
        job = await client.research(QUERY)
    assert "1.25 times" in page(job, "overtime") and "7.25" not in "".join(pages(job).values())


async def test_a_model_that_invents_every_quote_fails_the_run(connect, site, model):
    def invent(kind, prompt, reply):
        for claim in reply["claims"] if kind == "digest" else ():
            claim["quote"] = "words that no page ever held"
        return reply

    model.edit = invent
    async with connect(**site.env, **model.env) as client:
        job = await client.research(QUERY, expect="failed")
        model.edit = lambda kind, prompt, reply: reply
        assert (await client.research(QUERY))["notes"], "a failed digest must not be cached"
    assert job["error"].startswith("research found no verifiable claims")


async def test_a_model_that_finds_no_answer_writes_no_notes(connect, site, model):
    model.edit = lambda kind, prompt, reply: "NO_ANSWER" if "the opening of" in prompt else reply
    async with connect(**site.env, **model.env) as client:
        job = await client.research(QUERY)
    assert job["answered"] is False and len(pages(job)) == 1
    assert "It is not an answer" in page(job)


async def test_a_wrong_key_fails_at_once_and_is_shown_nowhere(connect, site, model, tmp_path):
    model.edit = lambda *_: 401
    async with connect(**site.env, **model.env, OPENAI_API_KEY="sk-very-secret") as client:
        job = await client.research(QUERY, expect="failed")
    assert "OPENAI_API_KEY" in job["error"] and job["round"] == 1
    assert not any(b"very-secret" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


async def test_the_token_ceiling_ends_a_run_with_its_cause(connect, site, model):
    async with connect(**site.env, **model.env, CITEWELL_MAX_TOKENS=1000) as client:
        job = await client.research(QUERY)
    assert job["round"] == 1 and any("CITEWELL_MAX_TOKENS" in warning for warning in job["warnings"])
    assert model.prompts("write") == []


async def test_a_run_with_nothing_finished_when_time_is_up_fails(connect, site):
    site.held = {"search"}
    async with connect(**site.env) as client:
        job = await client.research(QUERY, budget_time="2s", expect="failed")
    assert job["error"].startswith("research time budget exhausted")


async def test_a_caller_cannot_pick_a_provider_that_is_not_configured(connect):
    async with connect(OPENAI_API_KEY="sk-there") as client:
        error = await client.fails("research_start", query=QUERY, worker_model="openai:gpt-5")
    assert "CITEWELL_WORKER_MODEL" in error


async def test_a_list_that_the_model_retells_wrongly_is_given_to_the_writer_as_the_source_has_it(connect, site, model):
    lead_in = "The harbour must pay severance by length of service"
    slip = {"text": f"{lead_in}: 10 years or more, 999 days.", "quote": lead_in, "entities": ["severance"]}

    def retell(kind, prompt, reply):
        return reply | {"claims": [slip | {"confidence": 1}]} if kind == "digest" and lead_in in prompt else reply

    model.edit = retell
    async with connect(**site.env, **model.env) as client:
        await client.research(QUERY)
    written = "".join(model.prompts("write"))
    assert "10 years or more, 270 days" in written and "999 days" not in written


async def test_a_model_that_runs_out_of_time_is_given_less_to_read(connect, site, model):
    model.edit = lambda kind, prompt, reply: (model.hold() if len(model.calls) == 1 else None) or reply
    slow = {"CITEWELL_WORKER_TIMEOUT": 3, "CITEWELL_WORKER_CONCURRENCY": 1}
    async with connect(**site.env, **model.env, **slow) as client:
        job = await client.research(QUERY)
    assert "CITEWELL_WORKER_TIMEOUT" in job["warnings"][0]
    assert ["up to 6 facts" in prompt for prompt in model.prompts("digest")][:2] == [True, False]


def off_topic_pages(site):
    site.pages = {f"memo-{n}": f"# Memo {n}\n\nWorkers at Port Veldra painted pier {n} today." for n in range(6)} | {
        "rule": "# Rule\n\nCrane drivers get overtime at 1.6 times the hourly wage."
    }


async def test_no_answer_is_not_said_while_the_page_that_has_it_is_being_digested(connect, site, model):
    off_topic_pages(site)
    model.edit = lambda kind, prompt, reply: (model.release.wait(3) if "Crane" in prompt[-200:] else 0) * 0 or reply
    async with connect(**site.env, **model.env) as client:
        job = await client.research(QUERY, max_iter=1)
    assert job["answered"] and "1.6 times" in page(job)


async def test_a_refusal_in_the_models_own_words_is_no_answer_and_a_later_answer_replaces_it(connect, site, model):
    async with connect(**site.env, **model.env) as client:
        model.edit = lambda kind, prompt, reply: "Sorry. NO_ANSWER" if "the opening of" in prompt else reply
        assert (await client.research(QUERY))["answered"] is False
        model.edit = lambda kind, prompt, reply: 400 if prompt.startswith("Write the section") else reply
        job = await client.research(QUERY)
    assert job["answered"] and "No answer" not in page(job)


async def test_a_failed_plan_does_not_replace_a_good_topic_page(connect, site, model):
    async with connect(**site.env, **model.env) as client:
        await client.research(QUERY)
        model.edit = lambda kind, prompt, reply: 400 if kind == "plan" else reply
        job = await client.research(QUERY)
    assert "## The rules" in page(job) and "## Map" in page(job)


async def test_marks_before_the_text_a_broken_character_and_a_proxy_cost_nothing(connect, site, model):
    def echo(kind, prompt, reply):
        return "\n".join([*re.findall(r"(?m)^\[c:.*", prompt), "\ud83d"]) if kind == "write" else reply

    model.edit = echo
    async with connect(**model.env, CORPUS_DIR=EXAMPLES, HTTP_PROXY=site.url) as client:
        job = await client.research(QUERY, sources="corpus")
    assert "1.25 times" in page(job, "overtime")
