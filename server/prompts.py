"""Prompts that a user can pick in their client."""

from typing import Annotated

from pydantic import Field


def answer_from_corpus(question: Annotated[str, Field(description="What you want to know.")]) -> str:
    """Answer a question from your own documents, with file and line."""
    return f"""\
Answer this from my documents alone: {question}

Search with corpus_search, in the documents' likely wording, and read on with corpus_read if a hit is cut short. \
Quote the deciding words, and cite each as source:line with its heading. If two or three other wordings find nothing, \
say that it is not there and which you tried."""


def research_topic(topic: Annotated[str, Field(description="The question or subject.")]) -> str:
    """Research a topic on the web and summarise the cited notes."""
    return f"""\
Research this: {topic}

Call research_start once, wait with research_status (wait=45) until the job ends, and read it with research_show. \
Give me its answer with the sources it cites, its warnings, and the notes that go deeper. Add nothing from memory. If \
`answered` is false, say so first."""


def check_draft(draft: Annotated[str, Field(description="The text to check.")]) -> str:
    """Check each sentence of a draft against your documents."""
    return f"""\
Check the draft below with research_verify(text=...), following next_offset. For each mismatch, show the sentence, the \
passage with its address, and a corrected sentence. For each that is not_found, look for support with corpus_search. \
Read the passages of the traced ones too, since the checks miss some errors.

{draft}"""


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


PROMPTS = (answer_from_corpus, research_topic, check_draft, rewrite_note)
