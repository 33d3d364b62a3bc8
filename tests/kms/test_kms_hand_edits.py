import json
from datetime import date

import frontmatter
import pytest
import yaml
from kms_samples import (
    ACT,
    HOLIDAY,
    LEAVE,
    NOTICE,
    OVERTIME,
    assert_sound,
    base_in,
    block,
    body,
    claim,
    commit,
    draft,
    edit,
    fact,
    heading,
    page,
    para,
    said,
    source,
    tree,
)

from citewell.engine.evidence.chain import Sentence
from citewell.engine.kms.changes import Correction

LONGER = NOTICE.replace("30", "45")
AMENDED = source("# The Act", LONGER, OVERTIME, HOLIDAY, LEAVE, day="2026-06-01")
CORRECTION = Correction(claim(NOTICE), (said(LONGER, AMENDED),))
TODAY = date.today()


@pytest.fixture
def base(tmp_path):
    base = base_in(tmp_path)
    commit(base, "a", draft("Pay", para(NOTICE, OVERTIME), heading("Leave"), para(LEAVE)))
    return base


def test_a_refresh_states_the_new_figure_and_other_pages_get_one_dated_line(base):
    commit(base, "b", draft("Law", para(NOTICE, HOLIDAY), kind="moc"))
    for id in ("c", "d"):
        commit(base, id, draft("Pay", para(said(LONGER, AMENDED))), corrections=(CORRECTION,), refreshed=("pay",))
    assert body(base, "pay") == [
        f"{LONGER} [1] {OVERTIME} [1]",
        f"> Earlier (read 2026-01-05, superseded {TODAY}): {NOTICE} [1]",
        *("## Leave", f"{LEAVE} [1]"),
    ]
    assert body(base, "law") == [
        f"{NOTICE} [1] {HOLIDAY} [1]",
        f"> Correction ({TODAY}): “{NOTICE}” is superseded. The source now says: {LONGER} [1]",
    ]
    assert [note.abstract for note in base.notes()] == [LONGER, LONGER]
    assert [each.text for each in base.claims("law")] == [HOLIDAY, LONGER]
    earlier = next(each for each in base.statements("pay") if each.superseded)
    assert (earlier.role, earlier.claims[0].source) == ("earlier", ACT)
    assert_sound(base)


def test_only_the_changed_item_of_a_list_gives_way(base):
    def rates(top):
        lines = ["อัตรามีดังต่อไปนี้", "(๑) หนึ่งเท่า", f"(๒) {top}เท่า"]
        whole = claim("\n".join(lines), source(*lines, url="https://th.example/", day=f"2026-0{len(top)}-01"))
        return [Sentence(line, (whole,)) for line in lines]

    old, new = rates("สอง"), rates("สามสิบ")
    commit(base, "b", draft("อัตรา", para(old[0]), *(block("item", item) for item in old[1:]), lang="th"))
    commit(base, "c", corrections=(Correction(old[0].claims[0], tuple(new)),), refreshed=("อัตรา",))
    *current, earlier = body(base, "อัตรา")
    assert current == ["อัตรามีดังต่อไปนี้ [2]", "- (๑) หนึ่งเท่า [2]", "- (๒) สามสิบเท่า [2]"]
    assert earlier.startswith("> ข้อความเดิม") and earlier.endswith("(๒) สองเท่า [2]")
    assert base.claims("อัตรา") == list(new[0].claims)


def test_a_refresh_that_finds_nothing_moves_only_the_date(base):
    before = page(base, "pay")
    edit(base, "pay", f"updated: {TODAY}", "updated: 2020-01-01")
    assert base.notes()[0].updated == date(2020, 1, 1)
    commit(base, "b", refreshed=("pay",))
    assert page(base, "pay") == before


@pytest.mark.parametrize("mode", ["merge", "replace", "append"])
def test_what_a_person_typed_survives_and_what_they_removed_stays_out(base, mode):
    typed = ["reviewed: no   # by Somchai\n", "\nMy own  *view*,\nwrapped. \n", "## Mine\n\n```\n## Sources\n```"]
    edit(base, "pay", "type: note\n", "type: note\n" + typed[0])
    edit(base, "pay", "\n## Leave\n", typed[1] + "\n## Leave\n")
    edit(base, "pay", "https://law.example/act\n", "https://law.example/act\n" + typed[2])
    edit(base, "pay", "30 days", "thirty days")
    edit(base, "pay", f"{LEAVE} [1](../sources/law-example-act.md)\n", "")
    edit(base, "index.md", "- [pay]", "# My index\n- [pay]")
    changed = next(line for line in page(base, "pay").split("\n") if "thirty" in line)

    def assert_kept():
        assert all(text in page(base, "pay") for text in (*typed, changed + "\n"))
        assert base.index().startswith("# My index\n")
        assert LEAVE not in page(base, "pay") and page(base, "pay").count(OVERTIME) == 1

    commit(base, "b", draft("Pay", para(NOTICE, OVERTIME, HOLIDAY), heading("Leave"), para(LEAVE), mode=mode))
    assert_kept()
    assert HOLIDAY in page(base, "pay") and NOTICE not in page(base, "pay")
    commit(base, "c", corrections=(CORRECTION,), refreshed=("pay",))
    assert_kept()
    assert "> Correction" in page(base, "pay")
    for id in "abc":
        base.undo(id)
        assert_kept()
    assert HOLIDAY not in page(base, "pay") and LONGER not in page(base, "pay")


def test_statements_tell_ours_from_altered_and_typed(base):
    edit(base, "pay", "1.5 times", "3 times")
    edit(base, "pay", LEAVE, f"I asked HR. {LEAVE}")
    edit(base, "pay", "\n## Sources", "\n- Cats get a bonus [1](../sources/law-example-act.md). Really.\n\n## Sources")
    lines = page(base, "pay").split("\n")
    found = base.statements("pay")
    assert [(each.text, each.origin, each.numbers) for each in found] == [
        (NOTICE, "ours", (1,)),
        (OVERTIME.replace("1.5", "3"), "altered", (1,)),
        ("I asked HR.", "theirs", ()),
        (LEAVE, "ours", (1,)),
        ("Cats get a bonus.", "theirs", (1,)),
        ("Really.", "theirs", ()),
    ]
    assert found[1].claims[0].text == OVERTIME
    assert all(each.text[:6] in lines[each.line - 1] for each in found)


def test_a_page_resaved_by_a_windows_editor_is_still_ours(base):
    note = frontmatter.loads(page(base, "pay"))
    front = yaml.safe_dump({**note.metadata, "confidence": 1, "title": "Wages"}, default_flow_style=False)
    for path in ("index.md", "sources/law-example-act.md"):
        (base.path / path).write_bytes(b"\xef\xbb\xbf" + tree(base)[path].replace(b"\n", b"\r\n"))
    (base.path / "pages/pay.md").write_bytes(f"\ufeff---\n{front}---\n{note.content}".replace("\n", "\r\n").encode())
    assert base.notes()[0].title == "Wages"
    unsure = Sentence("Sky.", (claim("Sky.", source("Sky.", url="https://sky.example"), confidence=0.2),))
    commit(base, "b", draft("Wages", para(unsure)), corrections=(CORRECTION,))
    text = page(base, "pay")
    assert text.startswith("\ufeff---\r\n") and text.count("\n") == text.count("\r\n")
    assert body(base, "pay")[0] == f"{LONGER} [1] {OVERTIME} [1]"
    assert frontmatter.loads(base.read("pay"))["confidence"] == 0.8
    assert base.index() == f"- [pay](pages/pay.md) — {LONGER}\n"
    assert_sound(base)


def test_a_page_in_another_encoding_is_left_alone_with_a_warning(base):
    content = (page(base, "pay").replace("—", "-") + "\nหมายเหตุ\n").encode("cp874")
    (base.path / "pages/pay.md").write_bytes(content)
    done = commit(base, "b", draft("Pay", para(HOLIDAY)), draft("Holiday", para(HOLIDAY)))
    assert "Save it as UTF-8" in done.warnings[0]
    assert tree(base)["pages/pay.md"] == content
    assert body(base, "holiday") == [f"{HOLIDAY} [1]"]


def test_a_deleted_page_leaves_the_index(base):
    (base.path / "pages/pay.md").unlink()
    commit(base, "b", draft("Holiday", para(HOLIDAY)))
    assert_sound(base)


@pytest.mark.parametrize("with_registry", [True, False])
def test_another_programs_knowledge_base_opens_grows_and_is_restored_by_undo(tmp_path, with_registry):
    base = base_in(tmp_path)
    front = "---\ntitle: Notice: rules\nsources: [7]\nclaims: 4\nconfidence: 0.5\n---\n"
    prose = f"# Notice\n\n{NOTICE[:-1]} [7](../sources/act.md). It is\nwrapped.\n\n"
    listing = f"## Sources\n\n7. [Act](../sources/act.md) — {ACT.url}\n"
    files = {
        "index.md": "# Index\n\n- [notice](pages/notice.md) — Theirs\n\nFooter\n",
        "pages/notice.md": front + prose + listing,
        "sources/act.md": f"---\nurl: {ACT.url}\ncitation_index: 7\n---\n\n{NOTICE}\n",
    }
    if with_registry:
        files[".research/sources.json"] = json.dumps({"next": 7, "by_url": {ACT.url: [7, "Act"]}})
    for path, text in files.items():
        (base.path / path).parent.mkdir(parents=True, exist_ok=True)
        (base.path / path).write_bytes(text.encode())
    assert [(note.title, note.abstract) for note in base.notes()] == [("Notice: rules", NOTICE)]
    assert [(each.text, each.numbers) for each in base.statements("notice")] == [(NOTICE, (7,)), ("It is wrapped.", ())]
    assert base.source(7).text == NOTICE

    grown = draft("Notice: rules", para(fact("The sky is blue.")))
    commit(base, "a", grown, draft("Leave", para(said(LEAVE, AMENDED))), corrections=(CORRECTION,))
    commit(base, "b", corrections=(CORRECTION,))
    text = page(base, "notice")
    assert prose in text and listing in text and text.count("> Correction") == 1
    assert "sources: [7, 8]\nclaims: 6\nconfidence: 0.67\n" in text
    assert base.index() == files["index.md"].replace("Theirs\n", f"Theirs\n- [leave](pages/leave.md) — {LEAVE}\n")
    assert base.source(7).text.startswith(NOTICE) and LONGER in base.source(7).text
    assert base.damaged_sources() == []
    base.undo("a")
    assert (page(base, "notice"), base.index()) == (files["pages/notice.md"], files["index.md"])
