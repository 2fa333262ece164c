"""Sentence boundaries in running medical text."""

import re

from summarizers.text.citations import TRAILING_MARK
from summarizers.text.wordlists import CONNECTIVES, OPENERS, word_set

Span = tuple[int, int]

# Where a sentence may end. Some exports join an abstract's parts with ".;", and some lose the space ("stable.The").
STOP = re.compile(
    rf"""(?<![.!?…])(?P<mark>[.!?…]++)["'”’)\]]{{0,3}}(?P<cited>{TRAILING_MARK})?(?=\s|$)"""
    r"|(?:(?<=[a-z]{4})|(?<=[\d)%]))\.;(?= [A-Z])|(?<=[a-z]{4})\.(?=[A-Z][a-z]+\s)"
)
# Brackets after a full stop, as in "daily. (Not taking)", are about the sentence before them. "(2)" opens the next.
REMARKS = re.compile(
    r"(?:\s+(?:\((?!\w{1,3}\))(?:[^()]|\([^()]{0,40}\)){1,200}\)|\[(?!\w{0,3} ?\])[^\[\]]{1,200}\])){1,3}\.?"
    r"(?=\s*$|\s+[^a-z\s])|\s+(?i:not taking|stopped|held|on hold|discontinued)(?:\.(?!\S)|$)"
)
NEXT_WORD = re.compile(r"""\s*+(["'“‘(\[]?)([^\s,;:]{0,40})""")
DOTTED = re.compile(r"(?:[a-z]{1,2}\.)+[a-z]|q\.?\d+\.?h")

NEVER_LAST = word_set("dr drs prof mrs messrs e.g eg i.e ie vs cf viz approx appr incl excl esp c.f a.k.a vit")
TITLES = word_set("mr ms mx st sr mt rev")  # also mitral regurgitation, milliseconds, a street
BEFORE_NUMBER = word_set(
    "fig figs tab no nos ref refs eq vol p pp ca suppl art cat ver v max min ext tel wt ht temp "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
DOSAGE_FORMS = word_set("tab tabs cap caps inj syr syp susp oint inf neb supp")
CLIPPED = word_set(
    "al etc inc ltd co corp jr dept univ hosp cont pt pts hx dx tx rx fx sx abd resp neg pos lt rt bilat ant lat "
    "staph strep sp spp subsp var ssp pseud conc prev avg est sig disp"
)
JOURNAL_WORDS = word_set(
    "j am br eur int ann arch clin med res engl natl acad sci proc surg biol chem mol pharmacol ther dis oncol "
    "cardiol neurol pediatr intern gen exp soc assoc nat physiol immunol epidemiol infect respir crit nutr syst"
)
UNITS = word_set("mg mcg g gm kg ml cc cm mm oz lb lbs hr hrs h min mins sec wk wks mo mos yr yrs tsp tbsp u iu ft")
DOSING = word_set("daily twice once every nightly weekly po iv im sc bid tid qid bd tds od prn qd qhs orally ago old")
ROUTES = word_set("i.v i.m s.c p.o i.p s.l p.r")
BEFORE_A_DRUG = CONNECTIVES | word_set("received receiving started start give continue commenced including")
LETTERED = word_set(
    "vit. vitamin hepatitis influenza group arm type protein factor haemophilia hemophilia grade stage class phase "
    "cohort panel appendix site troponin cystatin amphotericin penicillin immunoglobulin pugh lead figure part"
)
RUNS_ON = word_set("of and or to in at for with per was were is are than as by")

LONGEST_UNPUNCTUATED, LONGEST_SENTENCE, PIECE_WORDS = 45, 150, 28
NEW_THOUGHT = word_set("so okay ok alright now well but because then also um uh yeah and")


def split_sentences(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """The sentences of text[start:end], taken as one paragraph, without the space around them."""
    end = len(text) if end is None else end
    spans: list[Span] = []
    for stop in STOP.finditer(text, start, end):
        if stop.end() > start and ends_sentence(text, stop, end):
            last = (REMARKS.match(text, stop.end(), end) or stop).end()
            spans += _split_by_length(text, start, last, LONGEST_SENTENCE)
            start = last
    return spans + _split_by_length(text, start, end, LONGEST_UNPUNCTUATED)


def is_finished(line: str) -> bool:
    return any(stop.end() == len(line) for stop in STOP.finditer(line, max(0, len(line) - 40)))


def ends_sentence(text: str, stop: re.Match[str], end: int) -> bool:
    following = NEXT_WORD.match(text, stop.end(), end)
    assert following
    bracket, after = following.groups()
    if not after and following.end() == end:
        return True
    before = text[max(0, stop.start() - 80) : stop.start()]
    if not after or _inside_brackets(before + stop[0], text[stop.end() : min(end, stop.end() + 80)]):
        return False
    if stop["mark"] and stop["mark"] != ".":
        return not after.islower() or stop[0] in ("?", "!")
    if not before or before[-1].isspace():  # a transcript's detached full stop
        return True
    *_, earlier, word = ["", *before.split()]
    return _ends_after(earlier.lower(), word.lstrip("([\"'“‘"), after, bool(bracket), bool(stop["cited"]))


def _inside_brackets(before: str, after: str) -> bool:
    return before.rfind("(") > before.rfind(")") and ")" in after.partition("(")[0]


def _ends_after(earlier: str, word: str, after: str, bracket: bool, cited: bool) -> bool:
    """Whether the full stop in "earlier word. after" ends a sentence."""
    key, next_key = word.lower(), after.lower().rstrip(".")
    capital = after[0].isupper() and not bracket
    opener = capital and next_key in OPENERS and not re.fullmatch(r"[A-Z]\.", after)
    if key in NEVER_LAST:
        return False
    if key in TITLES:
        measured = earlier[-1:].isdigit() or (word.isupper() and not after.isupper())
        return opener or (measured and capital)
    if key in BEFORE_NUMBER and (cited or re.match(r"S?\d", after)) and not earlier[-1:].isdigit():
        return False
    if key in DOSAGE_FORMS:
        return opener or (capital and word.islower() and (earlier[-1:].isdigit() or earlier in CONNECTIVES))
    if len(word) == 1 and word.isalpha() and not earlier[-1:].isdigit():
        return opener or (earlier in LETTERED and not after.islower())  # otherwise a genus or an initial
    if DOTTED.fullmatch(key):
        if after.isupper() and next_key in RUNS_ON:
            return False
        if key in ROUTES and earlier in BEFORE_A_DRUG:
            return opener
        return opener or (word.islower() and capital and next_key.replace(".", "") not in DOSING)
    if key in JOURNAL_WORDS and word.istitle():
        return opener
    if key in CLIPPED:
        return opener or (capital and after.istitle() and not word.istitle())
    if key in UNITS:
        return next_key.replace(".", "") not in DOSING and after not in RUNS_ON and not bracket
    if not earlier and re.fullmatch(r"\d{1,2}(?:\.\d{1,2})+", word):  # a section's number
        return False
    abbreviated = word.isalpha() and word.istitle() and len(word) <= (4 if after in RUNS_ON else 2)
    return not (abbreviated and after.islower())


def _split_by_length(text: str, start: int, end: int, longest: int) -> list[Span]:
    """The span itself, trimmed; if it has more than `longest` words, pieces cut where a thought seems to begin."""
    piece = text[start:end]
    if len(piece.split()) <= longest:
        start += len(piece) - len(piece.lstrip())
        return [(start, start + len(piece.strip()))] if piece.strip() else []
    words = list(re.finditer(r"\S+", piece))

    def merit(cut: int) -> int:
        last, first = words[cut - 1][0].lower(), words[cut][0].lower()
        dangling = last in CONNECTIVES or last in NEW_THOUGHT or last[-1].isdigit()
        parted = last[-1] in ";," or words[cut].start() - words[cut - 1].end() > 1
        return 4 * parted + 2 * (first in NEW_THOUGHT) + (first in OPENERS) - 4 * dangling

    cuts = [0]
    while len(words) - cuts[-1] > LONGEST_UNPUNCTUATED:
        cuts.append(max(range(cuts[-1] + PIECE_WORDS - 10, cuts[-1] + PIECE_WORDS + 10), key=merit))
    ends = [*cuts[1:], len(words)]
    return [(start + words[a].start(), start + words[b - 1].end()) for a, b in zip(cuts, ends, strict=True)]
