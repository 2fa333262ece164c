"""Sentences that claim nothing about the source: a lead-in, or a chatbot's greeting, offer or disclaimer."""

import re

from summarizers.facts.lexicon import LEAD_IN, stems
from summarizers.facts.reading import Reader, Statement, content_keys
from summarizers.knowledge import ConceptFinder

_OPENS = re.compile(
    r"\W*(?:sure|certainly|of course|absolutely|ok(?:ay)?(?! (?:for|to)\b)|got it|no problem|hello|hi|great|thanks?"
    r"|(?:happy|glad) to (?:help|summari[sz]e|provide|share)"
    r"|here(?:['’]s| is| are| you)|below (?:is|are)|(?:i )?hope (?:this|that|it))\b",
    re.IGNORECASE,
)
_COURTESY = LEAD_IN | stems(
    """course absolutely got problem hello hi great thank happy glad help helpful useful hope go thing question share
    request asked quick clear plain simple language structured one paragraph bullet version transcript article
    trial paper abstract consultation conversation visit encounter scan pathology radiology operative progress transfer
    referral passage source attached"""
)
_OFFERS = re.compile(
    r"\b(?:let me know|tell me|just say|just ask) (?:if|whether|how|what) "
    r"(?:you(?:['’]d| would)? (?:like|want|prefer|need|have (?:any )?(?:\w+ )?questions)|there['’ i]+s anything|i can)"
    r"|^\W*(?:would|do) you (?:like|want|prefer) (?:me to|(?:[\w-]+ ){0,5}(?:version|summary|format))"
    r"|^\W*(?:shall|should|want me to|can) (?:i )?(?:also )?(?:shorten|expand|rewrite|reformat|simplify|summari[sz]e)"
    r"|\bif (?:you(?:['’]d| would)? (?:like|want|prefer|wish|need)|helpful|useful)\b[^.]{0,40}\bi (?:can|could)\b"
    r"|^\W*i (?:can|could) also\b|\bfeel free to (?:ask|let me)|^\W*is there anything else\b"
    r"|\b(?:as|i am|i['’]m) an? (?:ai|language model)\b"
    r"|\b(?:not|n['’]t) (?:a substitute for |replace |constitute )?(?:professional )?medical advice",
    re.IGNORECASE,
)
_OF_THE_PATIENT = {"he", "she", "his", "her", "him"}


def is_chatter(claim: Statement) -> bool:
    """ "Key findings:" claims nothing, but "She died after the following:" does, and so does "Sure, she died"."""
    keys = content_keys(claim.words)
    if claim.text.rstrip().endswith(":") and keys <= LEAD_IN:
        return True
    if _OPENS.match(claim.text) and keys <= _COURTESY and not any(word.negated for word in claim.words[2:]):
        return True
    names_something = any(
        word.text in _OF_THE_PATIENT or word.mention or (word.quantity and not word.quantity.loose)
        for word in claim.words
    )
    return bool(_OFFERS.search(claim.text)) and not names_something


def is_courtesy(sentence: str) -> bool:
    """Chatter other than a lead-in. Most sentences are told from it without the vocabulary."""
    may_be = _OPENS.match(sentence) or _OFFERS.search(sentence)
    return bool(may_be) and is_chatter(Reader(ConceptFinder(sentence)).read(sentence))
