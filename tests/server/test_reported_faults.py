"""Faults that users of similar tools have reported. They share one server, since starting it takes most of the time.

The others are tested with their subject:

- Links written by the model: test_nothing_that_a_lying_model_says_reaches_a_note
- A failed or rate-limited search taken for no results: test_a_failure_names_its_cause_and_never_the_key,
  test_a_dead_backend_or_a_private_address_fails_by_name_and_writes_nothing
- A write that replaces a person's notes: test_what_a_person_types_during_a_run_survives_merge_refresh_and_undo
- A corrected source that leaves the old wording: test_any_run_that_meets_a_changed_page_corrects_what_rests_on_it
- Deleted files still served: test_every_change_shows_in_the_next_search_of_either_process
- Nothing found in Chinese: test_any_fragment_is_in_the_first_hit_and_excerpts_are_the_documents_own
- An apostrophe or a colon as a syntax error: test_any_text_is_a_query_and_makes_one_harmless_row
"""

from pathlib import Path

from reading import QUERY, assert_all_links_resolve, page, pages, prose

BROKEN_JSON = "Sure! ```json\n{'searches': [\"cut off"


def misbehave(kind, prompt, reply):
    if kind == "gaps":
        return BROKEN_JSON
    if kind == "plan":
        leave = reply["notes"].pop()
        for title, idea in (("Harbour Limited", "annual leave"), ("Harbour Ltd.", "night")):
            reply["notes"].append(leave | {"title": title, "slug": title, "entities": [idea]})
    if kind == "write":
        return 429 if prompt.startswith("Write the section") else reply.replace(". [c:", " [77]. [c:", 1)
    return reply


async def test_a_poor_model_an_empty_web_and_a_hand_edit_lose_nothing_and_invent_nothing(
    connect, site, model, caplog, subtests
):
    model.edit, answer = misbehave, model.answer
    # Told that its JSON is broken, it sends the same again.
    model.answer = lambda prompt: BROKEN_JSON if "validation" in prompt else answer(prompt)
    async with connect(**site.env, **model.env) as client:
        job = await client.research(QUERY)
        warnings = " ".join(job["warnings"])

        with subtests.test("broken JSON costs only its own call"):
            assert "no usable answer" in warnings and "1.25 times" in page(job, "overtime")

        with subtests.test("a 429 on a last prompt is reported and the work is kept"):
            assert "rate-limited" in warnings and {"overtime", "severance"} <= set(job["notes"])

        with subtests.test("no number is without its reference"):
            assert "77" not in "".join(map(prose, pages(job).values()))
            assert_all_links_resolve(job)

        with subtests.test("Limited and Ltd. get one page"):
            assert len([slug for slug in pages(job) if slug.startswith("harbour-l")]) == 1

        with subtests.test("an edited note is still found, by its new words too"):
            search = {"collection": f"kms:{job['kms']}", "scope": "pages/severance"}
            assert not (await client.call("corpus_search", query="walrus", **search))["hits"]
            note = Path(job["kms_path"], "pages", "severance.md")
            note.write_text(f"{page(job, 'severance')}\nAsk the walrus.\n", encoding="utf-8")
            for query in ("walrus", "severance"):
                assert (await client.call("corpus_search", query=query, **search))["hits"]

        with subtests.test("with nothing retrieved, the model is not asked to write"):
            site.pages, written = {}, len(model.prompts("write"))
            empty = await client.research(QUERY, kms="empty", expect="failed")
            assert len(model.prompts("write")) == written and not pages(empty)

    with subtests.test("nothing but the protocol is on stdout"):
        assert "Failed to parse" not in caplog.text
