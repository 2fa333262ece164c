"""The one decision of what kind of text this is. Only an article loses anything by it, so that takes clear signs."""

import re
from collections import Counter
from collections.abc import Iterator

from summarizers.text import headings
from summarizers.text.document import Genre, count_words
from summarizers.text.labels import SPEAKER, known_labels, label_of, turn_at
from summarizers.text.paperwork import IDENTIFIER
from summarizers.text.wordlists import FUNCTION_WORDS

FRONT = 1500  # characters in which a header or a greeting is looked for
SAMPLE = 20_000  # characters whose wording is weighed
LONGEST_REPORT = 8000  # characters
REPORT_SIGNS = 4
LONGEST_TURN = 200  # words, on average

_RESEARCH = re.compile(
    r"\b(?:(randomi[sz]ed|randomly)|(participants)|(et al)|(we (?:report|present|describe|studied|enrolled|aimed))"
    r"|((?:this|our|the present) (?:study|trial|review|paper|article))|(confidence interval|95% ?CI)|(literature)"
    r"|(cohort)|(p ?[<=] ?0?\.\d)|(case report)|(significantly))",
    re.IGNORECASE,
)
# A case report without headings is told like a note, but goes on to speak of others.
_GENERALISES = re.compile(
    r"\b(?:(?:we|to) (?:report|present|describe) (?:a|an|the|two|three)\b|(?:this|our) case\b|our patient|literature"
    r"|(?:is|are) (?:an? )?(?:very |extremely )?(?:rare|uncommon)\b|(?:in|of) (?:[\w-]+ ){0,2}patients\b"
    r"|clinicians should|patients (?:with|who|were)\b|(?:is|are) presented\.|this report (?:presents|describes)"
    r"|(?:these|our) (?:findings|results|data) suggest that|this (?:rare|uncommon|unusual) case\b)",
    re.IGNORECASE,
)
_ONE_PATIENT = re.compile(r"\b(?:he|she|his|her|the patient|pt|mrs?|\d{1,3} ?(?:yo|y/o|[MF]\b))\b", re.IGNORECASE)
_CARE = re.compile(
    r"\b(?:(\d ?(?:mg|mcg|[µμ]g|units?)\b)|(admitted|discharged?|presented|referred)|(allerg)|(follow[- ]?up|f/u)"
    r"|(?-i:(BP|HR|SpO2|CRP|WBC|WCC|Hg?b|INR|ECG|CT|MRI|CXR)\b)|(denie[sd]|c/o|o/e|s/p|h/o|a/p|hpi|pmh)"
    r"|(daily|bd|bid|tds|tid|prn)\b|(started|stopped|h[eo]ld|continue)|(biopsy|excision|margins?)\b"
    r"|([dhprst]x|(?:pre|post)[ -]?op)\b|(XR|x-ray|ultrasound|cultures?|specimens?|germline)\b|(triage|referral)\b"
    r"|(?-i:(T|P|RR|[Ss]ats?|[Tt]emp) \d\d))",
    re.IGNORECASE,
)
# A test's report may have no well-known heading, and say nothing of the patient or of their care.
_REPORT = re.compile(
    r"\A[^\n]{0,70}\b(duplex|doppler|ultrasound|[a-z]{3,}(?:gram|graphy|scopy)|(?:cyt|hist|parasit|bi|ser|path)\w*ology"
    r"|FNA|views|x-ray|film|portable|scan|CT|MRI?|CMR|PET|echo|EEG|EMG|post-mortem|autopsy|report|result"
    r"|\w*consult\w*|clinic|admission|ward|review|imaging|spirometry|cultures?|call log|note)\b"
    r"|^(ind|indication|hx|referral|referring|clinical \w+|circumstances|previous|comparison|received)\b[^:\n]{0,30}:"
    r"|^(conclusion|comment|summary|interpretation|opinion|recommendation|note|cause of death)s?(?::|$)"
    r"|(?:^|[.:] )(No) [a-z]|\b(normal|unremarkable|patent|intact|negative|not detected|satisfactory)[.,;]"
    r"|\b(consistent with|in keeping with|suspicious for|appearances|is identified|is seen|meets criteria)\b"
    r"|\b(recommend|advised|suggest(?:ed)?\b|repeat\b|arrange)|\b(phoned|paged|rung|informed|notified|told at)\b"
    r"|\d ?([cm]m)\b|\b(aged? \d|(?:fe)?male, \d|(?:day|wk|week|month|year)[ -]old|\d yrs|G\d ?P\d|LMP)"
    r"|\b(copy to|cc|consent(?:ed)?|informants?|referring|attending|consultant|registrar)\b",
    re.IGNORECASE | re.MULTILINE,
)
_SHORTHAND = re.compile(r"\d|[A-Z]{2}|\w/")
_LETTER = re.compile(r"^\W*Dear (?!(?:the )?(?:Editor|Sir))", re.MULTILINE)
_SPEECH = re.compile(r"\b(?:i|you|my|your|me|we|yes|yeah|okay)\b|\?", re.IGNORECASE)
_DISCUSSION = re.compile(r"\bDiscussion\b|\bDISCUSSION\b")
_NAMED_PATIENT = re.compile(r"\b(?:Mrs?|Ms|Miss)\.? [A-Z][a-z]")
_DOI = re.compile(r"\b10\.\d{4,5}/\S")


def genre_of(text: str) -> Genre:
    if _is_dialogue(text[:SAMPLE]):
        return "dialogue"
    kinds = list(_heading_kinds(text))
    clinical = len(headings.CLINICAL.intersection(kinds))
    identified, is_letter = bool(IDENTIFIER.search(text, 0, FRONT)), bool(_LETTER.search(text, 0, FRONT))
    if not (identified or is_letter) and _article_signs(text, kinds) >= 2 + min(clinical, 2):
        return "article"
    is_note = identified or clinical >= 2 or _reads_like_a_note(text[:SAMPLE], bool(clinical or is_letter))
    return "note" if is_note else "other"


def _reads_like_a_note(text: str, has_form: bool) -> bool:
    care, of_one_patient = _distinct(_CARE, text), bool(_ONE_PATIENT.search(text))
    words = text.split()
    shorthand = sum(bool(_SHORTHAND.search(word)) for word in words)
    links = sum(word.lower() in FUNCTION_WORDS for word in words)  # a third of prose
    terse = shorthand > max(3, 0.12 * len(words), 0.6 * links) and links < 0.24 * len(words)
    if not (has_form or terse) and _GENERALISES.search(text):
        return False
    signs = care + of_one_patient + 2 * (has_form + terse)
    is_report = "\n" in text.strip() and _distinct(_REPORT, text) + (care + of_one_patient) / 2 >= REPORT_SIGNS
    return (is_report or signs >= (3 if of_one_patient or has_form or terse else 5)) and _distinct(_RESEARCH, text) < 2


def _is_dialogue(text: str) -> bool:
    turns = {turn.start(): turn[0] for turn in SPEAKER.finditer(text)}
    if any(label[0] == "[" for label in turns.values()):
        return True
    lines = [line.start(1) for line in re.finditer(r"^[^\S\n]*(\S)", text, re.MULTILINE)]
    by_role = len(turns) == len(lines) > 1
    turns |= {start: f"{turn.speaker}:" for start in lines if (turn := turn_at(text, start, start + 200))}
    speakers = Counter(turns.values())
    fields = sum(count for label, count in speakers.items() if headings.kind_of(label))
    take_turns = len(speakers) > 1 and (by_role or len(turns) >= 1.3 * len(speakers)) and 5 * fields < len(turns)
    words = count_words(text)
    return take_turns and words <= LONGEST_TURN * len(turns) and len(_SPEECH.findall(text)) >= 0.03 * words


def _heading_kinds(text: str) -> Iterator[str]:
    for line in re.finditer(r"\S[^\r\n]*", text):
        yield "abstract" if headings.ABSTRACT_HEADING.match(line[0]) else headings.kind_of(line[0].rstrip())
        yield headings.kind_of(label_of(line[0]))
        yield from (label.kind for label in known_labels(text, *line.span()))


def _article_signs(text: str, kinds: list[str]) -> int:
    """None without the core of an article: a leaflet has an introduction too, and a laboratory report its methods."""
    start = next((place for place, kind in enumerate(kinds) if kind in ("methods", "case")), len(kinds))
    reports = not {"results", "closing"}.isdisjoint(kinds[start:]) or {"opening", "closing", "methods"} <= set(kinds)
    wording = _distinct(_RESEARCH, text)
    cites = "references" in kinds or bool(_DOI.search(text))
    is_declared = "abstract" in kinds or "case" in kinds
    if not is_declared and _NAMED_PATIENT.search(text, 0, FRONT):
        return 0
    if not is_declared and wording < 2 and len(text) < LONGEST_REPORT:  # a test's report has methods and results too
        framed = cites or "opening" in kinds or wording or _DISCUSSION.search(text)
        reports = reports and bool(framed) and not _ONE_PATIENT.search(text, 0, FRONT)
    # A guideline cites a trial too, so a little of that wording counts only beside an article's headings.
    is_worded = wording >= 4 or (wording >= 2 and not headings.ARTICLE_BODY.isdisjoint(kinds))
    core = 2 * (reports + ("abstract" in kinds)) + is_worded + (wording >= 4)
    return core and core + cites + len({"opening", "closing", "credits"}.intersection(kinds))


def _distinct(signs: re.Pattern[str], text: str) -> int:
    return len({sign.lastindex for sign in signs.finditer(text, 0, SAMPLE)})
