"""Prompts that a user can pick in their client."""

from typing import Annotated

from pydantic import Field


def rewrite_note(
    slug: Annotated[str, Field(description="The note, as in [[slug]].")],
    kms: Annotated[str, Field(description="The knowledge base; by default the attached one.")] = "",
) -> str:
    """Have your own model turn a note's quotations into prose, with every sentence checked."""
    where = f"slug={slug!r}, kms={kms!r}" if kms else f"slug={slug!r}"
    return f"""\
Rewrite a note in your own words.
1. Call research_show({where}, evidence=true), following next_offset to the end.
2. Write the whole note again, in its language: one sentence that says what it is about, then two to four short \
sections under ## headings. End every sentence, list item and table row with the [c:ID] marks of its claims. Keep \
sentences short and close to their passages, with figures, units, bounds, conditions and names as they are. Say which \
law or product each rule belongs to. Keep the [[links]]. Leave out the title, Map and Sources.
3. Call research_write({where}, body=...).
4. If sentences are refused, mend them as the reasons say and send the whole body again. Tell me what was left out."""


PROMPTS = (rewrite_note,)
