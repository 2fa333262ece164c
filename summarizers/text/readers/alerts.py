"""Margins mostly hold names, dates and links, but allergies and warnings are put there so that nobody misses them."""

import re

from summarizers.text.readers.blocks import UNREAD_KINDS, Block

_STEMS = (
    "allerg|anaphyla|intoleran|adverse|contra-?indicat|warning|caution|precaution|resusc|isolation|overdos|bleed"
    "|side[ -]effect|anticoag|warfarin|insulin|steroid|immunosuppress|neutropen|pacemaker"
)
_PHRASES = (
    "code status|full code|nil by mouth|comfort care|(?:high|falls?|aspiration|suicide|seizure)[ -]risk|risk of"
    "|red flags?|nkd?a|dn(?:a?r|acpr|i)|npo|nbm|mrsa|pregnant|diabetic|epileptic|stop taking"
    "|call (?:911|999|112|111|000|your doctor|an ambulance)|seek (?:urgent|emergency|immediate|help)"
)
_LABELS = "alerts?|diagnos[ie]s|dx|problems?|medications?|diet|blood (?:group|type)|bp|pulse|inr|egfr|pregnancy"
_BAN = r"(?:do not|don['’]t|never|must not|should not) (?!sell|miss|share|have an|show|reply|copy|distribute)"
CLINICAL = re.compile(
    rf"\b(?:{_STEMS}|(?:{_PHRASES})\b|(?:{_LABELS}):|{_BAN})|\d ?(?:mg|mcg|[μµ]g|mmol|ml|kg|units)\b", re.I
)


def is_clinical(text: str) -> bool:
    return bool(CLINICAL.search(text))


def with_margins(body: list[Block], margins: list[Block]) -> list[Block]:
    """Gives each running head once. One that is clinical opens the text as small print, which only an article loses."""
    banners, others = [], []
    for block in dict.fromkeys(margins):
        if block.kind in UNREAD_KINDS:
            others.append(block)
        elif is_clinical(block.text):
            banners.append(Block("small print", block.text))
        else:
            others.append(Block("running head", block.text))
    start = 1 if body and body[0].kind == "title" else 0
    return [*body[:start], *banners, *body[start:], *others]
