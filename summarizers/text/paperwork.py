"""A note's header lines, greeting and sign-off. They say who and when, so no summary or title is made of them."""

import re
from collections.abc import Sequence

from summarizers.text import headings
from summarizers.text.document import Genre, Role
from summarizers.text.wordlists import FUNCTION_WORDS, word_set

_NUMBERED = r"(?:nhs|chi|hospital|hosp|unit|record|account|patient|accession|case) ?(?:no\b|num\w*|id\b|#)"
IDENTIFIER = re.compile(
    rf"\b(?:mrn|d\.?o\.?b|date of birth|uhid|urn|{_NUMBERED})[\s.:#]{{0,5}}[A-Z]{{0,3}}-?\d[\w /.-]\w{{0,8}}[ /.-]?\d",
    re.IGNORECASE,
)
_FIELD = re.compile(
    rf"(?:(?:patient|pt|client)(?:['’]s)?(?: name)?|(?:full |sur|fore|first |last )?name|re|regarding"
    rf"|subject|next of kin|nok|chi|nhs|born|{_NUMBERED}|mrn|dob|age|sex|gender"
    r"|age/sex|address|tel\w*|phone|fax|e-?mail|hospital|ward|bed|room|loc\w*|unit|clinic|service|department|specialty"
    r"|(?:\w+ ){0,2}(?:date|time)(?:/time| of \w+)?|date \w+|do[ads]|adm|admitted|discharged|collected|received|seen"
    r"|attending|consultant|surgeon|assistant|an(?:a?esthet|esthesiolog)ist|endoscopist|operator|author|provider|physician|gp"
    r"|pcp|referr(?:er|ing \w+)|responsible \w+|\w+ed by|(?:our |your )?ref|case|accession|from|to|sent)"
    r"(?:[.:]+(?=\s)| (?=[A-Z/]*\d+[/.]\d|[A-Z]+/\d))",
    re.IGNORECASE,
)
_STAFF = re.compile(
    r"(?i:surgeon|assistant|attending|an\w+(?:tist|ologist)|pharmacist):\s|By (?=[A-Z]\w+ [A-Z]\w+(?:,|$))"
)
_HELLO = r"(?:dear|hi|hello|hey|good (?:morning|afternoon|evening|day))\b"
_ADDRESSEE = r"(?:(?:doctor|dr|doc|there|all|team|colleagues?|sir|madam|everyone|again|m[rs]s?|(?-i:[A-Z])[\w'’-]*)\b)"
GREETING = re.compile(
    rf"{_HELLO}(?:[\s,./&]+{_ADDRESSEE}){{0,5}}\s*[,.:!]*|to whom it may concern\W*"
    r"|to the (?:gp|doctor|registrar|team)\W*|(?:i )?hope (?:you(?: are|['’]re)|this finds you)(?: all)? well\W*",
    re.IGNORECASE,
)
_FAREWELL = (
    r"(?:yours(?: sincerely| faithfully| truly)?|sincerely(?: yours)?|(?:with )?(?:kind|best|warm)\w* (?:regard|wishe)s"
    r"|regards|cheers|respectfully(?: submitted| yours)?|(?:with )?(?:many )?thanks(?: again| in advance)?"
    r"|thank you(?: very much| so much| in advance| again)?)"
)
FAREWELL = re.compile(rf"{_FAREWELL}(?:(?:,| and) {_FAREWELL})?(?:[\s,.]+{_ADDRESSEE}){{0,6}}\s*[,.!]*", re.IGNORECASE)
_SIGNED = re.compile(
    r"\W*(?:(?:electronically |e-?|co-?)signed\b|(?:signed|dictated|transcribed|typed|authori[sz]ed|verified|reported)"
    r"(?: by|:| but not)|signature\b|cop(?:y|ies) to\b)",
    re.IGNORECASE,
)
_PERSON = re.compile(
    r"\b(?:Dr|Mr|Mrs|Ms|Miss|Prof)\b\.? [A-Z]"
    r"|[A-Z][\w'’-]+,? [A-Z][\w'’-]+,? \d{1,3} ?[MF]\b"
    r"|[A-Z][\w.'’ -]{2,40},? (?:MD|DO|R[NM]|F?NP|PA-C|MBBS|PharmD|MCSP|[FM]RC\w+|(?:FY|ST)\d|SHO|SpR)\b"
)
_LETTERHEAD = re.compile(
    r"\b(?:hospital|infirmary|department|clinic|cent(?:re|er)|practice|nhs|trust|unit|outpatients?|street|road|avenue"
    r"|note|report|summary|consult(?:ation)?|letter|proforma|encounter|pathology|h&p|sign-?out|handover"
    r"|(?:bed|room|rm) \d+|baby (?:boy|girl))\b",
    re.IGNORECASE,
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"(?:(?:seen|born|published) (?:on )?)?(?:[a-z]+day,? )?"
    rf"(?:\d\d?\w{{0,2}} {_MONTH}|{_MONTH} \d\d?|\d+[/.-]\d\d?[/.-]\d+)[\d\s:,apm]*",
    re.I,
)
# What a header never says, however it is typed.
_FINDING = re.compile(
    r"allerg|\b(?:nkda|dnr|dnacpr|diagnos\w+|dx|c/o|s/p|w/|with|has|is|was|not|denies|stop\w*|mg|mcg|bp|hr|acute"
    r"|died|chronic|failure|pain|disease|syndrome|fracture|infection|sepsis|\w{3,}(?:itis|osis|a?emia|oma|pathy))(?!\w)",
    re.IGNORECASE,
)
_POST = re.compile(
    r"\b(?:consultant|registrar|reg|physician|surgeon|nurse|gp|fellow|resident|attending|doctor|secretary|\w+ist"
    r"|professor|specialty|medicine|cc|enc\w*|tel|phone|sent from)\b|[@\d]",
    re.IGNORECASE,
)
_HEADER_WORDS = word_set(
    "year years yrs old yo y o m f man woman male female boy girl age aged born she her he him they them kg am pm at "
    "on of and for de van von bin your our patient pt mrn dob no number ward bed room seen th st nd rd by to date "
    "confidential"
)
LONGEST_HEADER, LONGEST_SIGN_OFF, LONGEST_LINE = 25, 8, 22  # lines; lines; words


def paperwork(lines: Sequence[str], genre: Genre) -> dict[int, Role]:
    """The roles of those lines that are not the body's, by index."""
    if genre in ("article", "dialogue"):
        return {}
    roles: dict[int, Role] = {
        index: "header" for index, line in enumerate(lines) if _identifies(line) or _names_staff(line)
    }
    roles |= dict.fromkeys(_header(lines, genre), "header")
    signing = 0  # how many more lines may be names and posts
    for index, line in enumerate(lines):
        is_last = index >= max(len(lines) - 2, 1)
        role = courtesy(line)
        if role or (_SIGNED.match(line) and _unexplained(line) <= 4 and not says_something(line)):
            roles[index], signing = role or "sign-off", 0 if role == "greeting" else LONGEST_SIGN_OFF
        elif _is_signature(line) and (
            signing == LONGEST_SIGN_OFF  # the name
            or (signing and (_POST.search(line) or _LETTERHEAD.search(line) or _PERSON.match(line)))
            or (is_last and _PERSON.match(line) and not _unexplained(line))
        ):
            roles[index], signing = "sign-off", max(signing - 1, 0)
        else:
            signing = 0
    return roles


def says_something(line: str) -> bool:
    return bool(_FINDING.search(line))


def is_field_name(text: str) -> bool:
    return bool(_FIELD.match(f"{text.rstrip(':')}: "))


def courtesy(sentence: str) -> Role | None:
    """The role of a sentence that only greets or takes leave."""
    if len(sentence) > 100 or says_something(sentence.removeprefix("With ")):
        return None
    return "greeting" if GREETING.fullmatch(sentence) else "sign-off" if FAREWELL.fullmatch(sentence) else None


def _header(lines: Sequence[str], genre: Genre) -> list[int]:
    found: list[int] = []
    doubtful: list[int] = []  # an address or a name, if a header line follows
    in_letterhead = True
    for index, line in enumerate(lines[:LONGEST_HEADER]):
        kind = headings.kind_of(line.partition(":")[0])
        if _identifies(line) or _is_field(line) or _DATE.fullmatch(line) or courtesy(line):
            found += [*doubtful, index]
            doubtful = []
        elif not index and len(line) < 300 and lines[1:] and GREETING.fullmatch(lines[1]) and _is_letterhead(line):
            found.append(index)
        elif len(line.split()) > LONGEST_LINE or line.endswith((".", "?")) or kind in ("plan", "drugs"):
            break
        elif kind or says_something(line) or (headings.qualifies(line) and not _LETTERHEAD.search(line)):
            in_letterhead &= headings.key_of(line) == "discharge summary"
            doubtful = []
        elif in_letterhead and genre == "note" and _is_letterhead(line):
            found += [*doubtful, index]
            doubtful = []
        elif in_letterhead and not _unexplained(line) and not line.endswith(":"):
            doubtful.append(index)
        else:
            in_letterhead, doubtful = False, []
    return found


def _is_letterhead(line: str) -> bool:
    return _unexplained(line) <= 2 and not line.endswith(":") and bool(_LETTERHEAD.search(line) or _PERSON.search(line))


def _names_staff(line: str) -> bool:
    staff = _STAFF.match(line)
    return bool(staff and len(line) < 80 and not _unexplained(line[staff.end() :]) and not says_something(line))


def _identifies(line: str) -> bool:
    short = len(line.split()) <= LONGEST_LINE
    return short and bool(IDENTIFIER.search(line)) and _unexplained(line) <= 3 and not says_something(line)


def _is_field(line: str) -> bool:
    field = _FIELD.match(line)
    if not field or len(line.split()) > LONGEST_LINE or says_something(line):
        return False
    value = line[field.end() :].strip()
    if field[0].lower() == "pt:" and not value[:1].isalpha():  # a prothrombin time
        return False
    return _unexplained(value) <= (0 if value.islower() or value.endswith(".") else 2)


def _is_signature(line: str) -> bool:
    words = line.lower().split()
    says = says_something(line) or headings.kind_of(line.partition(":")[0]) not in ("", "diagnoses")  # but "cc:"
    is_sentence = line.endswith((".", "?")) and len(FUNCTION_WORDS.intersection(words)) > 0
    return len(words) <= 12 and _unexplained(line) <= 3 and not (says or is_sentence or re.match(r"P\.?S\b|NB\b", line))


def _unexplained(line: str) -> int:
    """How many words are in small letters, and so no names, and are not a header's usual words."""
    return sum(word not in _HEADER_WORDS for word in re.findall(r"(?<![\w'’@.])[a-z]+\b(?![:@])", line))
