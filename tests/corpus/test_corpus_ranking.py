import pytest

from citewell.corpus.library import Library
from citewell.corpus.sections import sections

GARDEN_ACT = """พระราชบัญญัติ
สวนสาธารณะ
พ.ศ. ๒๕๖๐

มาตรา ๑ ในพระราชบัญญัตินี้
“ค่าดูแล” หมายความว่า เงินที่เจ้าของจ่ายให้แก่คนงานเป็นรายเดือนเพื่อตอบแทนการรดน้ำและตัดแต่งต้นไม้

หมวด ๑
ค่าดูแล

มาตรา ๒[๑] ห้ามตัดต้นไม้ใหญ่

มาตรา ๓ คนงานลาป่วยได้ปีละสิบวัน

มาตรา ๔ คนงานซึ่งทำงานครบปีแล้วลาป่วยได้ปีละสามสิบวัน

[๑] มาตรา ๒ แก้ไขเพิ่มเติมโดยพระราชบัญญัติสวนสาธารณะ (ฉบับที่ ๒)
"""
FERRY_ACT = "พระราชบัญญัติ\nเรือข้ามฟาก\nพ.ศ. ๒๕๖๑\n\nมาตรา ๑ ให้มีท่าเรือ\n\nมาตรา ๒ ห้ามจอดในสวนสาธารณะ\n"


@pytest.fixture
def search(tmp_path):
    def search(query, *texts, **options):
        (tmp_path / "docs").mkdir(exist_ok=True)
        for number, text in enumerate(texts):
            (tmp_path / "docs" / f"{number}.txt").write_bytes(text.encode())
        return Library({"docs": tmp_path / "docs"}, tmp_path / "cache").search([query], **options)

    return search


@pytest.mark.parametrize(
    ("query", "source", "opening"),
    [
        ("พ.ร.บ.สวนสาธารณะ ม.2", "0.txt", "มาตรา ๒[๑]"),
        ("มาตรา 2 พระราชบัญญัติเรือข้ามฟาก", "1.txt", "มาตรา ๒ ห้ามจอด"),
        ("ค่าดูแล", "0.txt", "“ค่าดูแล”"),
        ("ค่าดูแลคืออะไร", "0.txt", "“ค่าดูแล”"),
        ("นิยาม ค่าดูแล", "0.txt", "“ค่าดูแล”"),
        ("ลาป่วย 30 วัน", "0.txt", "มาตรา ๔"),
    ],
)
def test_a_lawyers_short_query_opens_with_the_provision_meant(search, query, source, opening):
    hit = search(query, GARDEN_ACT, FERRY_ACT).hits[0]
    assert (hit.source, hit.excerpt[: len(opening)]) == (source, opening)


def test_a_footnote_is_not_cited_as_the_last_provision(search):
    assert search("แก้ไขเพิ่มเติม", GARDEN_ACT).hits[0].heading == "เชิงอรรถ"


def test_a_paper_is_cited_by_its_sections_and_not_by_its_table_of_contents():
    titles = "1.1 Otters\n1.2 Eagles\n1.3 Herons\n"
    body = titles.replace("\n", "\n" + "They fish. " * 30 + "\n")
    paper = f"{titles}1 Animals\n{body}7 Stray page number\n2 Results\nFew.\nReferences\n[1] Smith.\n"
    expected = ["1 Animals", *titles.splitlines(), "2 Results", "References"]
    assert [heading.text for heading in sections(paper)] == expected


@pytest.mark.parametrize(
    ("query", "wrong", "right"),
    [
        ("Who taught the class?", "The class met.", "Ada used to teach the class on Mondays."),
        ("When was the bridge opened?", "The bridge opened late.", "The bridge opened in 1932."),
        ("notice 30 days", "Give notice ten days before.", "Give notice thirty days before."),
        ("什么是硬链接？", "这是什么？为什么是这样？", "硬链接让一个文件有两个名字。"),
    ],
)
def test_word_forms_and_the_kind_of_answer_decide_between_rivals(search, query, wrong, right):
    assert search(query, wrong, right).hits[0].excerpt == right


@pytest.mark.parametrize("typed", ["kazard", "azard", "ahzard", "thazard"])
def test_a_slip_in_the_first_letter_is_offered_its_word(search, typed):
    assert search(f"{typed}s!", "A hazard.").lacking == {f"{typed}s": ["hazard"]}


@pytest.mark.parametrize("before", range(0, 25, 4))
def test_the_sentence_that_answers_is_shown_whole_wherever_it_stands(search, before):
    sentence = "Otters sleep " + "now and then and " * 20 + "always in kelp."
    text = "Rain fell all through the night. " * before + sentence + " Snow lay on the far hills." * (25 - before)
    assert sentence in search("Where do otters sleep?", text).hits[0].excerpt
