import random

import pytest

from citewell.corpus.errors import CitewellError
from citewell.engine.evidence.chain import Sentence
from citewell.tools.catalog import PANEL
from citewell.tools.panel.markdown import nodes_of
from citewell.tools.panel.source_text import blocks_of

from .samples import (
    LEAVE,
    NIGHT,
    OVERTIME,
    RAISED,
    RULES,
    claim,
    commit,
    config_in,
    draft,
    labour_law,
    quoted,
    raise_overtime,
    type_into,
)

ACT_LINK = "[1](../sources/law-example-act.md)"


def found(nodes, *tags):
    for node in (node for node in nodes if isinstance(node, dict)):
        yield from [node] if node["tag"] in tags else found(node["children"], *tags)


def text_of(nodes):
    return "".join(node if isinstance(node, str) else text_of(node["children"]) for node in nodes)


def highlighted(source, *tags):
    return [text_of(found(reading["blocks"], *tags or ("passage", "quote"))) for reading in source["readings"]]


@pytest.fixture
def read(tmp_path):
    return lambda view, **given: PANEL(config_in(tmp_path), {"view": view, "kms": "labour", **given})


@pytest.fixture
def citations(read):
    def opened(slug, **given):
        cites = found(read("note", slug=slug)["body"], "cite")
        return [
            read("citation", slug=slug, number=cite["number"], sentence=cite["sentence"], **given) for cite in cites
        ]

    return opened


def test_each_citation_of_a_source_opens_its_own_sentences_passage(tmp_path, citations):
    labour_law(tmp_path)
    overtime, leave, night = citations("pay")
    assert highlighted(overtime) == [f"Pay is due monthly. {OVERTIME}"]
    assert highlighted(overtime, "quote") == [OVERTIME]
    assert highlighted(leave) == [LEAVE]
    assert [reading["place"] for reading in night["readings"]] == ["documents/rules.txt:3"]
    assert highlighted(night) == [NIGHT] and "secret" not in str(night)


def test_a_sentence_with_two_sources_shows_each_one_only_its_own_passage(tmp_path, citations):
    both = Sentence(f"{LEAVE[:-1]}, and n{NIGHT[1:]}", (claim(NIGHT, RULES), claim(LEAVE)))
    commit(tmp_path, "labour", draft("both", "Both", both))
    assert {each["title"]: highlighted(each) for each in citations("both")} == {
        "The Act": [LEAVE],
        "Staff rules": [NIGHT],
    }


def test_an_earlier_line_opens_the_old_snapshot(tmp_path, citations):
    labour_law(tmp_path)
    raise_overtime(tmp_path)
    now, *_, earlier = citations("pay")
    assert (highlighted(now, "quote"), now["readings"][0]["read"]) == ([RAISED], "2026-06-01")
    assert (highlighted(earlier, "quote"), earlier["readings"][0]["read"]) == ([OVERTIME], "2026-01-05")
    assert earlier["sentence"]["superseded"] and not now["sentence"]["superseded"]


def test_what_a_person_typed_is_judged_and_never_shown_as_traced_when_it_is_not(tmp_path, citations):
    base = labour_law(tmp_path)
    type_into(base, "pay", "1.5 times", "9 times")
    typed = f"Overtime {ACT_LINK} is paid at 1.5 times\nthe wage. {ACT_LINK} Whales sing at dawn. {ACT_LINK}"
    type_into(base, "pay", "## Sources", f"`{ACT_LINK}`\n\n{typed}\n\n## Sources")
    altered, leave, _, first, second, invented = citations("pay")
    assert altered["sentence"]["verdict"] == "mismatch" and OVERTIME in highlighted(altered)[0]
    assert highlighted(leave) == [LEAVE]
    assert first == second and first["sentence"]["verdict"] == "traced" and OVERTIME in highlighted(first)[0]
    assert invented["sentence"]["verdict"] == "not_found" and highlighted(invented) == [""]


def test_a_citation_on_a_page_that_has_since_changed_is_refused(tmp_path, read):
    base = labour_law(tmp_path)
    cite = next(found(read("note", slug="pay")["body"], "cite"))
    type_into(base, "pay", f"{OVERTIME} {ACT_LINK} ", "")
    with pytest.raises(CitewellError, match="no longer in pay"):
        read("citation", slug="pay", number=cite["number"], sentence=cite["sentence"])


def test_a_long_source_comes_in_part_until_the_whole_is_asked_for(tmp_path, citations):
    labour_law(tmp_path)
    part, whole = (citations("leave", whole=whole)[0]["readings"][0]["blocks"] for whole in (False, True))
    assert list(found(part, "gap")) and "Rule 0 " not in text_of(part)
    assert not list(found(whole, "gap")) and "Rule 0 " in text_of(whole)


def test_the_index_is_paged_with_topics_first(tmp_path, read):
    base = commit(tmp_path, "labour", draft("zoo", "Zoo", quoted(LEAVE), kind="moc"))
    for number in range(130):
        (base.path / "pages" / f"n{number}.md").write_text(f"# Note {number}", encoding="utf-8")
    slugs = [note["slug"] for offset in (0, 100) for note in read("index", offset=offset)["notes"]]
    assert slugs[0] == "zoo" and len(set(slugs)) == len(slugs) == 131


def test_only_web_addresses_become_links_and_html_stays_text():
    nodes = nodes_of(
        "[a](javascript:x) [b](file:///c) [c](//d.example) ![d](https://e.example) <b>e</b> [f](HTTPS://g)"
    )
    assert [link["url"] for link in found(nodes, "web", "img", "a")] == ["HTTPS://g"]
    assert "<b>e</b>" in text_of(nodes)


def test_whatever_the_source_holds_the_highlight_is_the_span_and_no_letter_is_lost():
    chance = random.Random(8)
    pieces = ["word", "ค่า", "🪢", " ", " ", "\n", "\r\n", "\n# ", "\n- ", "\n| a | b |\n", "\n```\n", "|", "\f"]

    def letters(text):
        return [char for char in text if char not in " \r\n\f#-|`"]

    for _ in range(300):
        text = "".join(chance.choices(pieces, k=30))
        start, end = sorted(chance.sample(range(len(text)), 2))
        blocks = blocks_of(text, [(start, end)], [], whole=True)
        assert letters(text_of(blocks)) == letters(text)
        assert letters(text_of(found(blocks, "passage"))) == letters(text[start:end])
