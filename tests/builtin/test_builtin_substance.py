from builtin_samples import PORT_ACT, act, research

from citewell.engine.evidence.chain import Source

COURT_ACT = act(
    "จัดตั้งศาลทะเลและวิธีพิจารณาคดีทางน้ำ",
    "๒๕๖๒",
    """มาตรา ๒ ให้จัดตั้งศาลทะเลขึ้นในทุกจังหวัดที่มีท่าเรือระหว่างประเทศ

มาตรา ๓ ผู้พิพากษาต้องเคยเดินเรือมาแล้วไม่น้อยกว่าห้าปี

มาตรา ๔ โจทก์อาจยื่นคำฟ้องต่อศาลทะเลเป็นหนังสือหรือด้วยวาจาก็ได้

มาตรา ๕ คู่ความในศาลทะเลได้รับยกเว้นไม่ต้องชำระค่าธรรมเนียมทั้งปวง

มาตรา ๖ คำพิพากษาต้องอ่านโดยเปิดเผยภายในสามวันนับแต่วันสืบพยานเสร็จ""",
)
SHARDING = Source(
    "https://alderbase.example/docs/sharding",
    "Table Sharding",
    """# Table Sharding

Alderbase supports basic table sharding.

## Overview

Sharding refers to spreading the rows of one table over several machines. It has two benefits:

- Reads are shared between the machines, so that no single one of them is overloaded.
- Old rows can be dropped by switching off the machine that holds them.

## Moving a shard

A shard is moved by copying it and then replaying the changes made meanwhile.
""",
)


async def test_a_bare_first_line_is_followed_by_the_next_sections_definition_and_list():
    opening = (await research("What is table sharding?", SHARDING)).opening
    assert "spreading the rows" in opening and "Old rows can be dropped" in opening


async def test_how_to_sue_and_what_it_costs_are_both_answered_from_the_courts_own_act():
    pages = await research("ฟ้องศาลทะเลต้องทำยังไง เสียเงินไหม", PORT_ACT, COURT_ACT)
    assert "ด้วยวาจาก็ได้" in pages.opening and "ไม่ต้องชำระค่าธรรมเนียม" in pages.opening
    assert not any("ไหม" in heading or "ยังไง" in heading for heading in pages.sections)
