"""The words that the rules know, as stems."""

import re

from summarizers.knowledge.spelling import fold

# Each line is one meaning; its first word stands for the rest.
_EQUIVALENTS = """kidney renal; liver hepatic; heart cardiac; lung pulmonary; stomach gastric; abdomen abdominal belly;
    brain cerebral; pelvis pelvic; spine spinal; chest thoracic thorax; skin cutaneous; patella kneecap;
    clavicle collarbone; femur femoral; eye ocular; bowel intestine intestinal; artery arterial; vein venous;
    ovary ovarian; pancreas pancreatic; uterus uterine womb; spleen splenic; urine urinary; axilla axillary armpit;
    death die died dying mortality deaths; tear torn tore; take took taken; give gave given; show shown; see seen saw;
    begin began begun start started commence commenced initiate initiated; rise rose risen; fall fell fallen;
    stop discontinue discontinued cease ceased; grow grew grown; shrink shrank shrunk; find found; child children;
    woman women female lady; man men male gentleman; undergo underwent undergone; foot feet; lose lost loss;
    admit admission; weigh weight; differ difference different; significant significance significantly; pain painful;
    allergy allergic; smoke smoker; infect infection; recur recurrence; treat treatment; diagnose diagnosis;
    metastasis metastases metastatic; reduce reduction; improve improvement; group arm; intravenous iv intravenously;
    oral po orally; subcutaneous sc subcutaneously; intramuscular im intramuscularly; versus vs; pregnant pregnancy;
    daily od qd; positive positivity; negative negativity; resume restart recommence;
    hold held withhold withheld; er estrogen; pr progesterone pgr; normal unremarkable;
    bleeding bleed bled"""
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|ly|(?<![su])s)$")


def _strip(word: str) -> str:
    word = _ENDING.sub("", re.sub(r"(?<=..)ied$", "y", fold(word))).replace("iz", "is")
    return re.sub(r"(?<=..)([b-df-hj-np-tv-z])\1$", r"\1", re.sub(r"(?<=...)e$", "", word))


_LINES = [line.split() for line in _EQUIVALENTS.split(";")]
_STANDS_FOR = {_strip(word): _strip(line[0]) for line in _LINES for word in line}


def stem(word: str) -> str:
    stripped = _strip(word)
    return _STANDS_FOR.get(stripped, stripped)


def stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


def spelled(words: str) -> frozenset[str]:
    """For words whose stem is another word's too: "not" and "noted"."""
    return frozenset(words.split())


AUXILIARIES = spelled(
    "is are was were be been has have had do does did will would shall should can could may might must"
)
RELATIVES = spelled("which who whom whose that")
CONJUNCTIONS = spelled("but although though whereas while whilst however yet because except despite unless")
NEGATIONS = spelled(
    """no not never none neither nor without cannot non nothing nobody nil deny denies denied denying lack lacks
    lacked lacking absence failed fails unable declined refused"""
)
NEGATIONS_AFTER = spelled("absent excluded ruled free")
FUNCTION_WORDS = (
    AUXILIARIES | RELATIVES | CONJUNCTIONS | NEGATIONS
    | spelled(
        """a an the and or of in on at to for from by with as into onto than then there this these those it its he she
        they we i you his her him their them our your my me us also so such if when where both either each any some
        being per about very respectively after before during over under between among up out um uh okay ok yeah"""
    )
)  # fmt: skip
# Words that name whoever the text is about, or a group without saying which.
GENERIC = stems(
    """patient participant subject people person adult child woman man boy girl group case study trial result total
    year old aged mr mrs ms doctor individual all"""
)
# A heading or lead-in of these words alone claims nothing.
LEAD_IN = stems(
    """here s below above following follow follows brief short concise overall summary summarise overview key main
    important point finding result note report document text letter patient clinical medical hospital course history
    past family social present presentation presenting illness complaint chief reason visit admission discharge
    diagnosis primary secondary problem issue assessment impression plan next step action item recommendation up
    medication medicine drug change allergy treatment management procedure test investigation lab laboratory imaging
    examination exam physical vital sign symptom instruction advice background method conclusion objective subjective
    outcome detail information status condition current provided sure certainly include case study"""
)
VERBS = stems(
    """show reveal take give occur cause remain contain measure develop receive undergo require lie extend affect
    begin rise fall lead become become became suggest confirm demonstrate obstruct find grow shrink"""
)

UP = stems(
    """increase rise raise higher greater more larger bigger longer elevate elevation grow climb gain prolong up
    enlarge faster exceed commoner"""
)
DOWN = stems(
    """decrease reduce fall drop lower less fewer smaller shorter decline shrink shorten down diminish slow slower
    cut lessen lose"""
)
PIVOTS = spelled("than compared versus vs")

HEDGES = spelled(
    """may might could possible possibly probable probably likely perhaps suspected suspect suspicious suspicion
    presumed presumably presumptive suggest suggests suggested suggestive suggesting appears seems seemed apparently
    potentially questionable uncertain unclear query concerning thought believed hypothesized hypothesised
    equivocal indeterminate unconfirmed unlikely"""
)
# In a claim, these keep the doubt too.
SOFT_HEDGES = HEDGES | spelled(
    """maybe can potential appear appeared seem if whether would should consistent risk possibility concern considered
    exclude certainty attribute attributed think thinks"""
)

# The members of a family exclude each other; "|" joins the spellings of one member.
_CONTRASTS = (
    "left right bilateral",
    "positive negative",
    "alpha beta gamma delta epsilon kappa lambda",
    "upper middle lower",
    "anterior posterior",
    "medial lateral",
    "proximal distal",
    "systolic diastolic",
    "acute chronic",
    "benign malignant",
    "mild moderate severe",
    "partial complete",
    "oral intravenous subcutaneous intramuscular inhaled topical",
    "man woman",
    "boy girl",
    "mother father sister brother daughter son wife husband",
)
CONTRASTS = {
    spelling: (family, member) for family in _CONTRASTS for member in family.split() for spelling in member.split("|")
}

# A claim may use the general word for anything in the source that matches the pattern.
BROADER = {
    stem(word): re.compile(pattern)
    for words, pattern in {
        "cancer tumor neoplasm malignancy": r"cancer|tumor|neoplas|malignan|[^c]oma\b|metasta|leukemia",
        "infection": r"infect|itis\b|pneumonia|sepsis|absces|vir(al|us)|bacteri|candid",
        "inflammation": r"inflam|itis\b",
        "pain ache": r"pain|ache|aching|algia|hurt|sore|angina|colic",
        "injury trauma wound": r"injur|trauma|wound|fractur|tear|torn|sprain|hurt",
        "bleeding hemorrhage": r"bleed|bled|hemorrhag|hemat[oue]m|melena",
        "clot thrombosis thrombus": r"clot|thromb[ou]|embol",
        "fracture": r"broke",
        "allergy": r"allerg|anaphyla",
        "antibiotic antibacterial": r"cillin|mycin|micin|cycline|floxacin|\bcef|\bceph|penem|amoxi|furantoin|oprim",
        "anticoagulant": r"warfarin|parin\b|xaban|gatran|anticoag",
        "steroid corticosteroid glucocorticoid": r"steroid|[sl]one\b|sonide",
        "statin": r"statin",
        "analgesic painkiller nsaid": r"acetaminophen|profen|naproxen|fenac|oxicam|morphine|codeine|codone|tramadol",
        "opioid": r"morph[io]ne|codeine|codone|tramadol|fentan[yi]l",
        "diuretic": r"semide|thiazide|spironolactone|bumetanide|indapamide",
        "antiplatelet": r"aspirin|grel\b|grelor",
        "antipsychotic": r"peridol|peridone|[zti]apine|piprazole|perazine|promazine",
        "antidepressant": r"traline|oxetine|talopram|faxine|triptyline|mirtazapine|bupropion",
        "benzodiazepine": r"zepam|zolam|chlordiazepoxide",
        "insulin": r"insulin|glargine|lispro|aspart\b|detemir|degludec",
        "vasopressor pressor": r"epinephrine|vasopressin|phenylephrine|metaraminol",
        "chemotherapy": r"platin|taxel|rubicin|citabine|fluorouracil|fosfamide|phosphamide|folf[oi]|capox",
    }.items()
    for word in words.split()
}
