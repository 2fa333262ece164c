"""What headings say: which are well known, and which change the meaning of the lines below them."""

import re


def _whole(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})", re.IGNORECASE)


_DRUGS = r"(?:medications?|medicines?|meds|drugs|prescriptions?|treatments?)"
_CHANGE = (
    r"(?:new|(?:re)?started|added|commenced|resumed|continued?|(?:un)?changed|"
    r"discontinued|stopped|ceased|(?:with)?held)"
)
_STATE = (
    rf"(?:{_CHANGE}|current|home|regular|discharge|(?:pre-?)?admission|"
    r"previous|prior|past|(?:in)?active|(?:in|out)patient)"
)
# Below these, a bare word or two is an entry and not a subheading.
LISTING = _whole(
    rf"(?:{_STATE} (?:and |or )?){{0,2}}{_DRUGS}(?: (?:on|at|to|in|during|before|that|{_STATE})\b[a-z ]{{0,40}})?"
    rf"|(?:stop|keep|continue|start|do not) (?:taking|take|using|use)(?: these| this)?(?: {_DRUGS})?|{_CHANGE}"
    r"|to (?:stop|continue|start|take home)|on hold"
    r"|(?:drug |known )?allerg(?:y|ies)(?: (?:and|&) [a-z ]{1,25})?|intolerances"
    r"|(?:(?:primary|principal|secondary|final|discharge|admission|admitting|differential|other) )?diagnos[ie]s"
    r"|(?:past )?(?:medical|surgical|family|social|drug|medication) history|past history|pmhx?|pshx?|fhx?|shx?"
    r"|(?:active )?problems?(?: list)?|chief complaint|presenting complaint|cc|procedures? performed|impressions?"
    r"|plan|assessment(?: (?:and|&) plan)?|indications?|comparison|disposition|(?:ex|in)clusion criteria"
)
REFERENCES = _whole(r"references?(?: list| cited)?|bibliography|literature cited|works cited")
CREDITS = _whole(
    r"acknowledge?ments?|funding(?: sources?)?|(?:competing|conflicts? of) interests?(?: statement)?"
    r"|authors?[’']?s?[’']? contributions?|pre-publication history|data availability(?: statement)?"
)
ARTICLE = _whole(r"introduction|(?:materials? and )?methods?|discussion|conclusions?")
MEASUREMENTS = _whole(
    r"vitals?(?: signs)?|observations|labs|bloods|(?:laboratory|blood) (?:results|tests)|investigations"
)
_SECTION = _whole(
    r"abstract|summary|introduction|background|objectives?|aims?|purpose|(?:(?:materials?|patients|subjects) and )?"
    r"methods?|methodology|results?(?: and discussion)?|findings|discussion|conclusions?|limitations|appendix\b.{0,40}"
    r"|case (?:reports?|presentations?|description|history|summary)|abbreviations|supplementary (?:material|data)s?"
    r"|history(?: of (?:the )?present(?:ing)? (?:illness|complaint))?|hpi|clinical (?:history|details|information)"
    r"|(?:physical )?exam(?:ination)?|review of systems|ros|imaging|technique"
    r"|(?:brief )?(?:hospital|clinical) course|follow[- ]?up|recommendations?|(?:discharge )?instructions"
    r"|discharge summary|subjective"
)
# Below these, even a full sentence may be about another person, another time or something that is not so.
_QUALIFYING = re.compile(
    r"\b(?:discontinu|stop|ceased|held|withheld|on hold|(?:previous|prior|past)(?! work| stud| research)|former|"
    r"family|fhx?\b|pmhx?\b|allerg|"
    r"intoleran|contraindicat|exclusion|differential|rule[d ]|avoid|do not|negatives|pending|planned|resolved|"
    r"inactive|admission|home med|return|seek|warning|left\b|right\b|mother|father|donor|indication)",
    re.IGNORECASE,
)
LONGEST_QUALIFYING = 6
_DECORATION = re.compile(r"^[#*_=\s-]*(?:(?:\d{1,2}(?:\.\d{1,2}){0,3}\.?|[IVX]{1,4}\.)\s+)?")


def title_of(line: str) -> str:
    """A heading without its number, markup and colon."""
    return " ".join(_DECORATION.sub("", line).rstrip("#*_=:- \t").split())


def is_known(title: str) -> bool:
    return any(pattern.fullmatch(title) for pattern in (_SECTION, LISTING, MEASUREMENTS, REFERENCES, CREDITS))


def qualifies(title: str) -> bool:
    about_drugs = LISTING.fullmatch(title)
    return (len(title.split()) <= LONGEST_QUALIFYING or bool(about_drugs)) and bool(_QUALIFYING.search(title))
