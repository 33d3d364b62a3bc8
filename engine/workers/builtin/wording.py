"""What the worker knows of English and Thai: grammar words and the conventions of documents, no subject matter."""

import re
from dataclasses import dataclass

from ....corpus.words import STOP_WORDS, spaced_terms, terms

_GRAMMAR = """
's all each every just more most not no only other out over own same too up very shall may must might get got use used
following using one type kind name called happen my me
การ ความ ที่ ของ ใน และ หรือ ได้ มี เป็น ให้ จะ ต้อง กับ จาก ว่า คือ ถ้า หาก แล้ว ไป มา อยู่ ถูก โดน ซึ่ง โดย เพื่อ แต่ แก่ ต่อ ตาม
นี้ นั้น เมื่อ ก็ ยัง ไง อย่าง เท่า กว่า ด้วย สำหรับ เกี่ยว เกี่ยวกับ เรื่อง อัน แห่ง ทำ ผม ฉัน เรา เขา อยาก ควร สามารถ เปล่า กัน
ถึง ละ จึง รึ เพราะ เหตุ แค่ ตอน ชื่อ สิ่ง
"""
FUNCTION_TERMS = frozenset(terms(" ".join(STOP_WORDS) + _GRAMMAR))

_PLURAL_OF_INITIALS = re.compile(r"s\b(?<=[A-Z]{2}s)")

LATEST = re.compile(
    r"\b(?:latest|newest|most recent|recent(?:ly)?|current(?:ly)?|today|this year)\b|ล่าสุด"
    r"|ปัจจุบัน|ตอนนี้|ปีนี้",
    re.I,
)
COMPARING = re.compile(
    r"\b(?:differ(?:s|ences?|ent)?|compar(?:e[ds]?|ing|ison))\b|(?:ความ|ข้อ)?(?:แตก)?ต่าง(?:กัน"
    r"|(?=จาก|ระหว่าง|กับ))|เปรียบเทียบ",
    re.I,
)
REQUEST = re.compile(
    r"^(?:please )?(?:explain|describe|summari[sz]e|tell me about|overview of|สรุป|อธิบาย|อยากรู้"
    r"|ช่วย(?:สรุป|อธิบาย))"
    r"|\b(?:works?|mean|handles?)(?=\W*$| in )|\bseveral\b|(?<=I )set up\b|(?:มี|ต้องรับ|บทลง"
    r"|บทกำหนด)?โทษ(?=อย่างไร|อะไร|ยังไง|เท่า|ของ|$)|(?:ทำงาน|ต้องทำ|ทำ)(?:อย่างไร|ยังไง|ไง)"
    r"|(?:โดน|ถูก)?(?<!ค่า)ปรับ(?=เท่า|กี่)|คิด(?:อย่างไร|ยังไง)|หรือไม่|อะไรบ้าง|อย่างไรบ้าง",
    re.I,
)
# What people add in conversation. It says how they feel about the subject, not what the subject is.
FILLER = re.compile(
    r",? (?:and )?why (?:do|does|did|should|is|are|was|were) (?:he|she|it|they|that|this|I|we) (?:so |still )?"
    r"(?:matter|care|important|famous|significant|remembered)\b"
    r"|[,.?] (?:and |so )?(?:how (?:do|can) I (?:(?:find|figure|work) out why|tell why|fix (?:it|this|that))"
    r"|what (?:can|should|do) I check|any ideas)(?=\W*$)"
    r"|^(?:(?:can|could) you (?:tell me|explain)|I (?:want|need|would like) to (?:know|understand|learn))(?: about)? "
    r"|\b(?:in (?:simple|plain) (?:terms|words|English)|basically|please)\b"
    r"|(?:มี)?(?:ประวัติ)?ความเป็นมา(?:ของ)?|(?:และ)?(?:มีความ)?สำคัญ(?:อย่างไร|ยังไง)$"
    r"|(?:หน่อย|นะ)?(?:ครับ|ค่ะ|คะ)(?=\W*$)|(?:แบบ)?(?:ง่าย|คร่าว) ?ๆ",
    re.I,
)
OVER_TIME = re.compile(
    r"\b(?:(?:changed?|evolved?|risen?|developed) )?over (?:time|the (?:last |past )?(?:few )?years)\b|\btimeline of\b"
    r"|(?:เปลี่ยน(?:แปลง)?|ปรับ(?:ขึ้น)?)(?:ไป|มา)?(?:อย่างไร|ยังไง)(?:บ้าง)? ?(?:ใน|ตลอด)?(?:ช่วง)?"
    r"(?:หลาย|แต่ละ)ปี(?:ที่ผ่านมา|มานี้)?|(?:ใน|ตลอด)?(?:ช่วง)?หลายปี(?:ที่ผ่านมา|มานี้)|ย้อนหลังหลายปี",
    re.I,
)
ASKING_OVERVIEW = re.compile(
    r"^(?:who|what)(?: (?:is|are|was|were)|'s)\b|^how (?:do|does|did) .* work\b|^what does .* do\b"
    r"|คือ(?:อะไร|ใคร)|ความเป็นมา|ทำงาน(?:อย่างไร|ยังไง)",
    re.I,
)
ASKING = re.compile(
    r"\?|\b(?:what|who|whom|whose|when|where|which|why|how)\b|^(?:is|are|do|does|did|can)\b"
    r"|ไร|ไหร่|ใคร|ไหน|ไหม|มั้ย|ใด|(?<!เ)กี่|ยังไง|ทำไม|หรือไม่|หรือเปล่า",
    re.I,
)
ASKING_AMOUNT = re.compile(
    r"\bhow (?:many|much|long|old|large|big|far|often)\b|\b(?:maximum|minimum)\b|(?<!เ)กี่"
    r"|เท่า(?:ไร|ไหร่|ใด)|แค่ไหน|(?:คิด|คำนวณ)(?:อย่างไร|ยังไง)",
    re.I,
)
ASKING_METHOD = re.compile(
    r"^how (?:to|(?:do|can|should|would) (?:I|we|you|one))\b|\b(?:steps|way) to\b"
    r"|(?<!คิด)ทำ(?:อย่างไร|ยังไง|ไง)|^วิธี|ขั้นตอน",
    re.I,
)
ASKING_MONEY = re.compile(r"ได้(?:รับ)?(?:เงิน|ค่า)|กี่บาท|\bhow much\b", re.I)
ASKING_REMEDY = re.compile(
    r"(?:ไม่|ถูก|โดน).*(?:ทำ(?:อย่างไร|ยังไง|ไง|อะไรได้))|ร้องเรียน|ฟ้องได้|\bwhat (?:can|should|do) (?:I|we) do\b", re.I
)
ASKING_ADVICE = re.compile(r"\b(?:should|not)\b|ควร", re.I)
ASKING_LIST = re.compile(r"(?:อะไร|ไหน|ใด|ใคร)บ้าง|^what are the\b", re.I)
ASKING_MEANING = re.compile(r"^what (?:is|are)\b|คืออะไร", re.I)
PRONOUN = re.compile(r"\b(?:it|its|they|their|them|he|his|she|her)\b")
ASKING_UNIT = re.compile(r"(?<!เ)กี่ ?([ก-๎]+)|\bhow many (\w+?)s?\b", re.I)
ASKING_OFFICE = re.compile(r"บังคับ|กรรมการ|ตำแหน่ง|วาระ|ประชุม|สมาชิก|บัตร")
ASKING_PENALTY = re.compile(r"โทษ|ค่าปรับ|ปรับ(?:เท่า|กี่)|จำคุก|ติดคุก|ความผิด|\b(?:penalt|fine|punish|offen[cs]e)", re.I)

# A sentence that starts like this needs the one before it.
LEANS_BACK = re.compile(
    r"(?:(?:This|These|That|Those|It(?! is (?:\w+ ){1,2}(?:to|that)\b)|Its|They|Their|He|His|She"
    r"|Her|Such|Both|Here(?!'s | is | are )|Then|where|which|and|or|then|but"
    r"|However|But|And|Or|So|Thus|Hence|Therefore|Also|Instead|Otherwise|Again|Another|Similarly|Likewise|Furthermore"
    r"|From there|Further|Yes|Next|Of course|Note that|Moreover|Nevertheless|Conversely|Consequently"
    r"|Additionally|Alternatively|Finally|Second(?:ly)?|Third(?:ly)?"
    r"|For (?:example|instance)|In (?:addition|contrast|fact|other words|particular|either case)|As a result"
    r"|By contrast|One solution|If (?:not|so),? ?"
    r"|On the other hand|The (?:latter|former|above|same|other|second|third|default(?= is| value)))\b"
    r"(?! (?:Act|Regulation|Directive|Standard)\b)"
    r"|(?:[\w'-]+,? ){1,7}(?:this|these)\b|(?:\w+ ){1,3}such (?!as)|\(|ทั้งนี้|ดังนั้น|อย่างไรก็"
    r"|ซึ่ง|และ|แต่(?!ละ|ง)|โดย(?!ที่|ทั่วไป|ปกติ))"
)
# Reference entries leave their subject in a heading or a table cell: "Returns the size of the file."
LACKS_SUBJECT = re.compile(
    r"(?!As |Is |Was |Has |Does |Unless |Perhaps |Sometimes )[A-Za-z][a-z]+s (?:the|an?|whether|true|all) "
)
POINTS_ELSEWHERE = re.compile(
    r"^\(?(?:See|Further details|Refer (?:back )?to|Consult|To learn more|Click"
    r"|For (?:\w+ ){0,2}(?:information|details?|discussion)|A detailed)\b"
    r"|^(?:This|The (?:first|next|last|following|previous|rest of this)) (?:section|chapter"
    r"|document|page|article)s?,? "
    r"|\b(?:[Ss]ection|Table|Figure|Example) [\d.]+ (?:also )?(?:describes|discusses|explains|covers|shows|lists"
    r"|summarizes|illustrates)|\b(?:should read about|can come back to)\b"
    r"|\b(?:shown|described|discussed|listed|explained) (?:below|above|in (?:the next|Table|Figure|Example))\b"
    r"|\b(?:previous|preceding|above) (?:example|figure|diagram)"
    r"|\b(?:example|function|figure|diagram) (?:above|to the)\b"
    r"|\b[Tt]he following (?:diagram|figure|example|table)|(?i:all rights reserved|last (?:modified"
    r"|updated) on|we use cookies)"
    r"|^ที่มา ?:|สอบถาม\S*(?:เพิ่มเติม|ได้ที่)|^https?://"
)
REFERS_WITHIN_PROVISION = re.compile(r"(?<![๐-๙\d] )วรรค(?:หนึ่ง|สอง|สาม|สี่|ห้า|ก่อน|แรก)|ตาม \([๐-๙\d]+\)|\bsubsection \(")
REFERS_TO_LATER_PARAGRAPH = re.compile(r"(?<![๐-๙\d] )วรรค(?:สอง|สาม|สี่|ห้า)")
# A paragraph that starts like this narrows the one before it.
PROVISO = re.compile(
    r"ในกรณี(?:ตาม)? ?\([๐-๙\d]+\)|ทั้งนี้|เว้นแต่|แต่(?!ละ|ง)|(?:ความ|บทบัญญัติ)(?:ใน|ตาม)วรรค.{0,40}(?:มิให้|ไม่)(?:ให้)?(?:ใช้|นำ)"
    r"|Provided\b|(?:Subsection|Paragraph) \(\w+\) (?:does|shall) not apply"
)
PROVISION_REFERENCE = re.compile(r"(?:มาตรา|\b[Ss]ection|\bArticle) ?(\d+(?:/\d+)?(?: (?:ทวิ|ตรี|จัตวา|เบญจ|ฉ)(?![ก-๎]))?)")
FOOTNOTE_MARK = re.compile(r"(?<![A-Za-z_])\[(?:\d{1,3}|citation needed|note \d+)\]|(?<=[ก-๎])\*+")
DEFINITIONS = (
    re.compile(r"[“\"]([^”\"]{2,60})[”\"],? ?(?:หมายความ|หมายถึง|means\b|refers to|includes\b)"),
    re.compile(r"([ก-๎]{4,40}?)(?:ตามมาตรานี้)?(?: \([^)]{1,80}\))? ?(?:หมายความว่า|หมายถึง|คือ(?= ))"),
    re.compile(
        r"(?:An? |The (?=[A-Z“\"]|\S+ (?!is |are ))"
        r"|(?!The |Below |Above |There |Here ))"
        r"[“\"]?((?:[\w-]+ ){0,3}?[\w-]+)[”\"]?(?: \([^)]{1,80}\))? (?:is an?|are an?"
        r"|refers to|is defined as|(?:is|are) used to) "
    ),
)
INTRODUCES = re.compile(r"(?:[\w-]+ ){1,4}(?:\(.{1,300}?\) )?(?:is|was|are|were) (?:an?|the) |[ก-๎]{3,40} ?(?:คือ|เป็น)")
DEFINES_PERSON = re.compile(
    r"[“\"](?:ผู้|คน|(?:เจ้า)?พนักงาน|[^”\"]+[”\"] ?หมายความว่า ?(?:ผู้|บุคคล|รัฐมนตรี|อธิบดี|ปลัด"
    r"|เลขาธิการ|เจ้าพนักงาน|ข้าราชการ))"
)
TAKES_EFFECT = re.compile(
    r"มีผล(?:ใช้)?(?:บังคับ)?(?:ใช้)?(?:แล้ว)? ?(?:ตั้งแต่|ใน|เมื่อ|วันที่|\d)|\beffective\b|(?:take|took)s? effect"
)

STATUTE_NAME = re.compile(
    r"(?:(?P<kind>พระราชบัญญัติ|พระราชกำหนด|พระราชกฤษฎีกา|กฎกระทรวง"
    r"|พ\.ร\.[บก]\.) ?)+(?P<subject>[ก-๎][ก-๎ ]{2,120}?) ?"
    r"(?P<amendment>\(ฉบับที่ ?\d+\) ?)?(?:พ\.ศ\.|พุทธศักราช) ?(?P<year>\d{4})"
)
COUNTERSIGNATURE = re.compile(r"ผู้รับสนองพระ")
FORMALITY = re.compile(r"นี้เรียกว่า|รักษาการตาม|^ให้ยกเลิก|\(ยกเลิก\)$|^บรรดา(?:บท)?กฎหมาย|may be cited as")
HOUSEKEEPING = re.compile(
    r"พ้นจากตำแหน่ง|วาระ(?:การ|ดำรง|อยู่)|อยู่ในตำแหน่งคราวละ|องค์ประชุม|ในที่ประชุม|เสียงข้างมาก"
    r"|แต่งตั้งคณะอนุกรรมการ|^ให้มีคณะกรรมการ|บัตรประจำตัว|นี้ให้ใช้บังคับ(?:ตั้งแต่|เมื่อพ้น)"
    r"|แต่งตั้ง.{0,120}ลักษณะต้องห้าม|เป็นประธานกรรมการ"
)
SUBJECT_TO = re.compile(r"^ภายใต้บังคับ(?:บทบัญญัติ)?(?: ?(?:และ)?มาตรา ?[\d/]+)+")
PENALTY = re.compile(r"ระวางโทษ|\bliable to (?:a fine|imprisonment)")
MONEY = re.compile(r"บาท|ร้อยละ|%|[$€£]|ในอัตรา|ไม่น้อยกว่าค่า")
REMEDY = re.compile(
    r"ยื่นคำร้อง|ร้องทุกข์|ร้องเรียน|สิทธิฟ้อง|เสียดอกเบี้ย|ชดใช้|ค่าเสียหาย"
    r"|\b(?:complain|appeal|damages)",
    re.I,
)
DEFAULT = re.compile(r".{0,50}?(?:ฝ่าฝืน|ไม่(?:จ่าย|ชำระ|นำส่ง|ส่ง|แจ้ง|ปฏิบัติ))")
NOT_YET = re.compile(r"ยังไม่|ไม่ได้มี|จะมีการ|คาดว่า|เป้าหมาย|\b(?:not yet|proposed?|plans? to|expected to)\b")
EXCLUDED = re.compile(r"(?:มิใช่|ไม่ใช่)(.{1,40})")
OFFICIAL_BODY = re.compile(r".{0,30}(?:คณะกรรมการ|สำนักงาน)")
ENTRY = re.compile(r"(?![A-Z][a-z]+\b|[ก-๎])([^\s:]{2,60})(?: [^\s:]+){0,2}: ")
PENALTY_HEADING = re.compile(r"กำหนดโทษ|\bpenalties\b", re.I)
GUIDE_HEADING = re.compile(r"\b(?:how-?to|tutorial|quick ?(?:start|setup)|getting started|setting up|enabling)\b", re.I)
OBSOLETE = re.compile(
    r"\bStatus: \| Deprecated|\b[Tt]his (?:\w+ ){1,2}(?:is|has been) (?:now )?(?:deprecated|obsolete)"
)
CAVEAT_HEADING = re.compile(r"\b(?:problems|caveats|warning|caution|pitfalls|limitations|security)\b", re.I)
SIDE_HEADING = re.compile(
    r"\b(?:release (?:history|notes|\d)|change ?log)"
    r"|บทเฉพาะกาล|อ้างอิง|ดูเพิ่ม|แหล่งข้อมูลอื่น|^(?:transitional|see also|references"
    r"|external links|further reading|bibliography)",
    re.I,
)
# Headings that any document might have. They name no idea.
PLAIN_HEADING = re.compile(
    r"(?:introduction|overview) (?:to|of) .*|(?:(?:general|other|further|additional|basic|usage"
    r"|implementation|executive) )?"
    r"(?:overview|introduction|summary|synopsis|description|notes?|tips?|caution|warning|important"
    r"|examples?|background"
    r"|history|details|parameters|options|outputs?|usage|general|miscellaneous|definitions?|scope|conclusions?|syntax"
    r"|compatibility|contents|topics|settings|caveats|limitations|restrictions|configuration|functions|authors?"
    r"|discussion|preface|abstract|information|considerations|arguments|return value|environment|diagnostics|changes"
    r"|security|troubleshooting|\w+ example|directives|configuration (?:directives|files?)"
    r"|frequently asked questions|faq|.*home page)"
    r"|บททั่วไป|บทเบ็ดเสร็จทั่วไป|บทนำ|บทนิยาม|ประวัติ|ภาพรวม|เบ็ดเตล็ด|บทกำหนดโทษ|บทเฉพาะกาล|ข้อความเบื้องต้น",
    re.I,
)
# Thai has no capitals; these nouns begin the names of bodies and schemes.
PROPER_NAME = re.compile(
    r"(?<![ก-๎])(?:กระทรวง|กรม|สำนักงาน|กองทุน|โครงการ|คณะกรรมการ|มหาวิทยาลัย|องค์การ|ธนาคาร|สถาบัน"
    r"|สมาคม)[ก-๎]{4,32}(?![ก-๎])"
    r"|\b[a-z]+,? (?P<english>[A-Z][a-z]+(?: (?:of )?[A-Z][a-z]+){1,3})(?![\w-])"
)
# A short noun phrase, told by the grammar words on both sides of it. A short word alone is too plain for a title.
NOUN_PHRASE = re.compile(
    r"\b(?:[Tt]he|of|an?|by|for|from|in|on) ((?:[a-z]{4,} ){1,2}[a-z]{4,}|[a-z]{10,})(?<!ed)(?<!ly)"
    r"(?=[,.;]| (?:of|in|is|was|are|were|has|have|had|that|which|on|from)\b)"
)


@dataclass(frozen=True)
class Labels:
    """The only words of its own that the worker puts on a page."""

    timeline: str
    side_by_side: str
    aspect: str
    reports: str
    more: str


_LABELS = {
    "en": Labels("Timeline", "Side by side", "Aspect", "In the news", "Details"),
    "th": Labels("ลำดับเหตุการณ์", "เปรียบเทียบ", "ประเด็น", "ข่าวที่เกี่ยวข้อง", "รายละเอียด"),
}


def labels(lang: str) -> Labels:
    return _LABELS.get(lang, _LABELS["en"])


def content_terms(text: str) -> tuple[str, ...]:
    """The terms that carry meaning, in order."""
    spaced = spaced_terms(_PLURAL_OF_INITIALS.sub("", text))
    # The word breaker keeps some words that begin with มี (have) or ค่า (fee) whole and splits others.
    spaced = f" {spaced}".replace(" มี", " ").replace(" ค่า", " ค่า ")
    return tuple(term for term in spaced.split() if term not in FUNCTION_TERMS)


def dangles(statement: str) -> bool:
    """Whether an English statement cannot be understood without what stands before it."""
    return statement[:1].isascii() and bool(LEANS_BACK.match(statement) or LACKS_SUBJECT.match(statement))
