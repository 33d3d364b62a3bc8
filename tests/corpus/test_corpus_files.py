"""Files as people save them, sound and unsound, through the MCP client and the command line."""

import io
import json
import os
import zipfile

import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from citewell.corpus.formats.docx import docx_text
from citewell.corpus.formats.pdf import pdf_text

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def word(body, numbering="", styles=""):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", f"<w:document {W}><w:body>{body}</w:body></w:document>")
        archive.writestr("word/numbering.xml", f"<w:numbering {W}>{numbering}</w:numbering>")
        archive.writestr("word/styles.xml", f"<w:styles {W}>{styles}</w:styles>")
    return data.getvalue()


def paragraph(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"


def listed(depth=0, number=1):
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>'


def numbering(*levels):
    """List 1 has these levels; list 2 is the same, started again."""
    rules = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{pattern}"/></w:lvl>'
        for depth, (style, pattern) in enumerate(levels)
    )
    return (
        f'<w:abstractNum w:abstractNumId="0">{rules}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
    )


def pdf(*pages, password="", user_needs_it=True):
    """A line of text a row, in a font that maps each character as it is given."""
    characters = sorted(set("".join(pages)) - {"\n"})
    pairs = "\n".join(f"<{code:02X}> <{ord(character):04X}>" for code, character in enumerate(characters, 1))
    writer = PdfWriter()

    def stream(text):
        content = DecodedStreamObject()
        content.set_data(text.encode())
        return content

    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    mapping = f"1 begincodespacerange\n<00> <FF>\nendcodespacerange\n{len(characters)} beginbfchar\n{pairs}\nendbfchar"
    font = named(
        Subtype=NameObject("/Type1"), BaseFont=NameObject("/Own"), ToUnicode=writer._add_object(stream(mapping))
    )
    for text in pages:
        rows = (bytes(characters.index(character) + 1 for character in row).hex() for row in text.split("\n"))
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")] = named(Font=named(F=font))
        page.replace_contents(
            stream("BT /F 12 Tf 50 750 Td " + "".join(f"<{row}> Tj 0 -20 Td " for row in rows) + "ET")
        )
    if password:
        writer.encrypt(password if user_needs_it else "", password, algorithm="AES-128")
    data = io.BytesIO()
    writer.write(data)
    return data.getvalue()


@pytest.fixture
def docs(tmp_path):
    (tmp_path / "docs").mkdir()
    return tmp_path / "docs"


def test_words_automatic_numbers_are_part_of_the_text():
    rules = numbering(("thaiNumbers", "ข้อ %1"), ("thaiLetters", "(%2)"), ("lowerRoman", "%2.%3"))
    places = [(0, 1), (1, 1), (1, 1), (1, 1), (2, 1), (0, 1), (1, 1), (0, 2), (0, 2)]
    text = docx_text(word("".join(paragraph("x", listed(*place)) for place in places), rules))
    labels = ["ข้อ ๑", "(ก)", "(ข)", "(ค)", "ค.i", "ข้อ ๒", "(ก)", "ข้อ ๑", "ข้อ ๒"]
    assert text.split("\n\n") == [f"{label} x" for label in labels]


def test_a_heading_is_numbered_by_its_style_and_a_deleted_one_takes_no_number():
    styles = f'<w:style w:type="paragraph" w:styleId="Heading1"><w:pPr>{listed()}</w:pPr></w:style>'
    heading = '<w:pStyle w:val="Heading1"/>'
    body = (
        paragraph("Scope", heading) + paragraph("", heading + "<w:rPr><w:del/></w:rPr>") + paragraph("Terms", heading)
    )
    assert docx_text(word(body, numbering(("decimal", "%1.")), styles)) == "# 1. Scope\n\n# 2. Terms"


def test_the_ligatures_of_a_tex_paper_are_kept():
    assert pdf_text(pdf("the \x1crst coe\x1ecient")) == "the first coefficient\n"


async def test_sound_files_are_cited_and_unsound_ones_are_skipped_with_their_reason(connect, docs, tmp_path):
    gazette = pdf("มาตรา ๑ บททั่วไปของกฎหมาย", "มาตรา ๒ ผู\uf70bใดท\u0e4d\u0e32งานในป\uf705า")
    row = "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in ("Heron", "grey"))
    rules = word(
        paragraph("Birds", listed()) + f"<w:tbl><w:tr>{row}</w:tr></w:tbl>", numbering(("decimal", "Clause %1"))
    )
    sound = {
        "gazette.pdf": gazette,
        "no-copying.pdf": pdf("Beavers build dams", password="secret", user_needs_it=False),
        "rules.docx": rules,
        "thai.html": '<meta charset="windows-874"><h1>นก</h1><p>กระสาบิน</p>'.encode("cp874"),
    }
    unsound = {
        "binary.txt": (bytes(range(256)) * 20, "binary"),
        "bomb.docx": (word("<w:p/>" * 1_000_001), "elements; split it"),
        "cut.docx": (rules[:200], "damaged"),
        "cut.pdf": (gazette[:300], "damaged"),
        "huge.txt": (b"", "too large"),
        "locked.docx": (b"\xd0\xcf\x11\xe0" + bytes(500), "encrypted"),
        "locked.pdf": (pdf("Beavers build dams", password="secret"), "encrypted"),
        "scan.pdf": (pdf(""), "OCR"),
    }
    for name, data in (sound | {name: data for name, (data, _) in unsound.items()}).items():
        (docs / name).write_bytes(data)
    os.truncate(docs / "huge.txt", 100_000_001)
    async with connect(CORPUS_DIR=docs) as client:

        async def first(query):
            hit = (await client.call("corpus_search", query=query))["hits"][0]
            return hit["source"], hit.get("page"), hit["heading"], hit["excerpt"].splitlines()[-1]

        assert await first("ทำงานในป่า") == ("gazette.pdf", 2, "มาตรา ๒", "มาตรา ๒ ผู้ใดทำงานในป่า")
        assert await first("beaver") == ("no-copying.pdf", 1, "", "Beavers build dams")
        assert await first("heron") == ("rules.docx", None, "Clause 1", "| Heron | grey |")
        assert await first("กระสา") == ("thai.html", None, "นก", "กระสาบิน")
        reasons = {file["source"]: file["reason"] for file in (await client.call("corpus_list"))["skipped"]}
        assert list(reasons) == list(unsound)
        for name, (_, reason) in unsound.items():
            assert reason in reasons[name]
            assert reason in await client.fails("corpus_read", source=name)
        cached = {path: path.stat().st_mtime_ns for path in (tmp_path / "home").rglob("texts/*")}
        assert "ผู้ใดทำงาน" in await client.call("corpus_read", source="gazette.pdf")
        assert len(cached) == len(sound) and cached == {path: path.stat().st_mtime_ns for path in cached}


async def test_a_knowledge_base_is_searched_without_its_logs_and_nothing_beside_it_is_reached(connect, docs, tmp_path):
    base = tmp_path / "home" / "kms" / "birds"
    for name in ("pages/puffin.md", "sources/guide.md", "runs/2026-01-01-birds.md", "log.md", "../beside.md"):
        (base / name).parent.mkdir(parents=True, exist_ok=True)
        (base / name).write_text("Puffins dive.", encoding="utf-8")
    async with connect(CORPUS_DIR=docs) as client:
        for ranking in ("bm25", "count"):
            reply = await client.call("corpus_search", query="puffin", collection="kms:birds", ranking=ranking)
            assert sorted(hit["source"] for hit in reply["hits"]) == ["pages/puffin.md", "sources/guide.md"]
        for source in ("log.md", "../beside.md", str(base.parent / "beside.md")):
            assert "No document" in await client.fails("corpus_read", source=source, collection="kms:birds")
        for collection in ("kms:", "kms:..", "kms:birds/runs", "..", str(base)):
            assert "is named" in await client.fails("corpus_search", query="puffin", collection=collection)
        assert "scope" in await client.fails("corpus_search", query="puffin", scope="../home")


@pytest.mark.skipif(os.name == "nt" or os.geteuid() == 0, reason="needs a folder that this user cannot write to")
def test_a_read_only_folder_is_searched(cli, docs):
    (docs / "a.txt").write_text("Otters swim.", encoding="utf-8")
    docs.chmod(0o500)
    done = cli("search", "otter", "--json", "--corpus-dir", docs)
    docs.chmod(0o700)
    assert json.loads(done.stdout)[0]["source"] == "a.txt"
    assert "not logged" in done.stderr


def test_a_log_that_cannot_be_written_does_not_stop_a_search(cli, docs):
    (docs / "a.txt").write_text("Otters swim.", encoding="utf-8")
    (docs / "usage-log.tsv").mkdir()
    done = cli("search", "otter", "--json", "--corpus-dir", docs)
    assert json.loads(done.stdout)[0]["source"] == "a.txt"
    assert "not logged" in done.stderr
