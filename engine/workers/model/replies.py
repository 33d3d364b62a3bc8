"""The shapes in which a model answers. Limits are applied afterwards, since an overlong reply is still useful."""

from typing import Literal

from pydantic import BaseModel


class ClaimReply(BaseModel):
    text: str
    quote: str
    entities: list[str]
    confidence: float


class DigestReply(BaseModel):
    published: str
    entities: list[str]
    claims: list[ClaimReply]


class GapsReply(BaseModel):
    searches: list[str]


class SectionReply(BaseModel):
    heading: str
    aim: str
    entities: list[str]


class NoteReply(BaseModel):
    action: Literal["create", "update"]
    slug: str
    title: str
    kind: Literal["entity", "concept", "claim"]
    aliases: list[str]
    entities: list[str]
    why: str


class PlanReply(BaseModel):
    title: str
    slug: str
    sections: list[SectionReply]
    notes: list[NoteReply]
    open_questions: list[str]


class RepairReply(BaseModel):
    sentences: list[str]
