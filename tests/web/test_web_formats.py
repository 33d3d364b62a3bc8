import random
import re
from contextlib import suppress

import pytest
from web_standins import PROSE, pdf_of

from citewell.corpus.errors import CitewellError
from citewell.corpus.formats.html import html_text
from citewell.corpus.formats.pdf import pdf_text
from citewell.corpus.formats.thai_glyphs import repaired


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("", ""),
        ("<title>T</title><h2>A <i>b</i></h2><p>x_y *z*\n w</p>", "## A b\n\nx_y *z* w"),
        ("<p>Rates:<ul><li>a<ul><li>b</ul><li><p>c<p>d</ul><p>e", "Rates:\n\n- a\n  - b\n- c d\n\ne"),
        ("<ol start=3><li>a<li><s>repealed</s><li>c<li value=9>d</ol>", "3. a\n5. c\n9. d"),
        ("<ol type=a><li>x<li>y</ol><ol type=I start=14><li>z</ol>", "- (a) x\n- (b) y\n\n- (XIV) z"),
        ("<dl><dt>wage</dt><dt>pay</dt><dd><p>Money.<p>More.<dt>alone</dl>", "wage, pay: Money.\n\nMore.\n\nalone"),
        ("<table><tr><td rowspan=2>a<td>b<tr><td>c<tr><td colspan=2>d</table>", "| a | b |\n| a | c |\n| d |  |"),
        ("<table><tr><td><h1>Title</h1><p>Text.<td>Side</table>", "# Title\n\nText.\n\nSide"),
        ("<pre>a\n  b ```</pre>", "````\na\n  b ```\n````"),
        ("one<br>two.<br>Three", "one two.\n\nThree"),
        ("<p>10<sup>3</sup> m<sup>2</sup>, 1<sup>st</sup>", "10^3 m2, 1st"),
        ("<p>\x93ค่าจ้าง\x94&nbsp;หมาย\u200bความว่า", "“ค่าจ้าง” หมายความว่า"),
        ("<p>a</p></body></html><p>b", "a\n\nb"),
        ("<font>" * 1500 + "deep", "deep"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_html_is_laid_out_a_line_a_block(html, text):
    assert html_text(html) == text


@pytest.mark.parametrize(
    "unseen",
    [
        "<s>x</s>",
        "<del>x</del>",
        "<STRIKE>x</STRIKE>",
        "<span style='TEXT-DECORATION: underline line-through'>x</span>",
        "<style>.a, span.c1{color:red;text-decoration:line-through}</style><span class='c0 c1'>x</span>",
        "<span hidden>x</span>",
        "<span style='display : none'>x</span>",
        "<script>x</script><!-- x -->",
    ],
)
def test_struck_out_and_hidden_text_is_left_out(unseen):
    assert html_text(f"<div>Pay {unseen}400 baht.</div>") == "Pay 400 baht."


def test_html_nested_too_deeply_is_refused_and_not_cut_short():
    with pytest.raises(CitewellError, match="2048 levels"):
        html_text("<div>" * 3000 + "text")


def test_spans_cannot_blow_a_table_up():
    html = "<table>" + "<tr><td rowspan=999 colspan=999>cell<td>x" * 500
    assert len(html_text(html)) < 5 * len(html)


@pytest.mark.parametrize("seed", range(3))
def test_no_word_of_any_tag_soup_is_lost(seed):
    dice = random.Random(seed)
    tags = [
        "p",
        "div",
        "ul",
        "ol",
        "li",
        "dl",
        "dt",
        "dd",
        "table",
        "tr",
        "td",
        "th",
        "caption",
        "h2",
        "pre",
        "b",
        "br",
    ]
    for _ in range(300):
        html = "".join(
            f"<{dice.choice(['', '', '/'])}{dice.choice(tags)}>{dice.choice(['', f' w{n} '])}" for n in range(25)
        )
        assert set(re.findall(r"w\d+", html_text(html))) == set(re.findall(r"w\d+", html)), html


def test_pdf_pages_are_separated_by_form_feeds():
    assert pdf_text(pdf_of(PROSE, "Second page")) == f"{PROSE}\n\fSecond page\n"


def test_a_pdf_that_opens_without_a_password_is_read():
    assert PROSE in pdf_text(pdf_of(PROSE, password=""))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "damaged"),
        (b"%PDF-1.4 junk", "damaged"),
        (pdf_of("", "2"), "OCR"),
        (pdf_of(PROSE, password="x"), "encrypted"),
    ],
    ids=["empty", "junk", "scan", "locked"],
)
def test_an_unusable_pdf_says_why(data, reason):
    with pytest.raises(CitewellError, match=reason):
        pdf_text(data)


def test_damage_anywhere_in_a_pdf_gives_text_or_a_reason():
    dice, whole, read = random.Random(1), pdf_of(PROSE), 0
    for _ in range(200):
        data = bytearray(whole)
        for _ in range(3):
            data[dice.randrange(len(data))] = dice.randrange(256)
        with suppress(CitewellError):
            read += bool(pdf_text(bytes(data)))
    assert 0 < read < 200


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("หน\uf70bา ป\uf712น ฎ\uf718 ฎ\uf719", "หน้า ป็น ฎุ ฎู"),
        ("อ\u0e4d\u0e32นาจ น\u0e4d\u0e49\u0e32 น\u0e49\u0e4d\u0e32", "อำนาจ น้ำ น้ำ"),
        ("ก าหนด น้ า", "กำหนด น้ำ"),
        ("ท\u0e48\u0e35 ผ \u0e39\u0e49", "ที่ ผู้"),
        ("ค่าจ้าง ตาม มาตรา ๖๑", "ค่าจ้าง ตาม มาตรา ๖๑"),
    ],
)
def test_thai_from_a_pdf_is_repaired(stored, typed):
    assert repaired(stored) == typed
