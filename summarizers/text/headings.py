"""The one table of headings: what kind of section each opens, and which change the meaning of the lines below."""

import re

_DRUGS = r"(?:medications?|medicines?|meds|drugs|prescriptions?|treatments?)"
_CHANGE = (
    r"(?:new|(?:re)?started|added|commenced|resumed|continued?|(?:un)?changed|discontinued|stopped|ceased"
    r"|(?:with)?held|paused|suspended)"
)
_STATE = (
    rf"(?:{_CHANGE}|current|home|regular|repeat|acute|scheduled|prn|discharge|(?:pre-?)?admission|previous|prior"
    r"|past|(?:in)?active|(?:in|out)patient)"
)
_ORDER = r"(?:stop|keep|continue|start|pause|resume|hold|do not|dont)"
_AND = r"(?: and | ?/ ?)"

# Each pattern is of a whole heading, as `key_of` spells it. The first kind that fits counts.
TABLE = {
    # An article's sections.
    "abstract": r"(?:structured )?a ?b ?s ?t ?r ?a ?c ?t",
    "opening": r"introduction|background",
    "methods": r"(?:online |(?:materials?|patients|subjects) and )?methods?|methodology|methods/design",
    "case": r"case (?:reports?|presentations?|descriptions?|history|summary|series)",
    "results": r"results?",
    "closing": r"(?:results and )?discussions?(?: and conclusions?)?|conclusions?(?: and [a-z ]{1,30})?",
    "appendix": r"appendix(?: (?:[a-h]|\d+|[ivx]+)\b.{0,40})?",
    "criteria": r"(?:ex|in)clusion criteria",
    "references": r"references(?: cited| and notes)?|reference list|bibliography|(?:literature|works) cited",
    "credits": (
        r"acknowledge?ments?|(?:study |sources? of )?funding(?: sources?| information| statement)?"
        r"|financial (?:support|disclosures?)|declarations?(?: of interests?)?|disclosures?(?: statement)?"
        r"|(?:declarations? of |potential )?(?:competing|conflicts? of|conflicting) interests?"
        r"(?: statement| disclosures?)?|(?:credit )?author\w* (?:contributions?|details|information).{0,30}"
        r"|contributors(?:hip)?|(?:list of )?abbreviations|data (?:availability|sharing)(?: statement)?"
        r"|availability of data.{0,30}|consent for publication|publishers note|(?:pre-)?publication history"
        r"|(?:electronic )?(?:supplementa\w+|supporting) (?:information|materials?|data|files?)"
        r"|additional (?:information|materials?|files?)|article information|footnotes|figure (?:legends|captions)"
    ),
    # A clinical note's.
    "drugs": (
        rf"(?:{_STATE} (?:and |or )?){{0,2}}(?:medications?|medicines?|meds|drugs|prescriptions?)"
        rf"(?: list| changes| (?:on|at|to|in|during|before|that|{_STATE})\b[a-z ]{{0,40}})?"
        rf"|(?:{_STATE} )+treatments?|treatments? (?:on|at) (?:discharge|admission)|{_CHANGE}|on hold|ttos?|dhx?|rx"
        rf"|(?:{_ORDER}|not|i(?: no longer)?|ok(?:ay)? to) (?:taking|take|using|use)(?: these| this)?(?: {_DRUGS})?"
        rf"|(?:{_ORDER}|change how you|ask your doctor about)(?: taking| take)? these {_DRUGS}(?: [a-z ]{{1,40}})?"
        rf"|(?:{_ORDER}|{_CHANGE}) (?:on|at) (?:admission|discharge)|do not (?:resume|restart)|[a-z ]{{1,20}} to avoid"
        r"|(?:past|previous|prior) (?:medication trials|therap(?:y|ies)|dmards)"
        r"|stop|hold|withhold|resume|restart|avoid|d/?cd"
        r"|to (?:stop|continue|start|take home)|(?:drug|medication) (?:history|hx)"
    ),
    "allergies": rf"(?:drug |known |medication )?allerg(?:y|ies)(?:{_AND}[a-z ]{{1,25}})?|all|intolerances",
    "diagnoses": (
        r"(?:(?:primary|principal|secondary|final|discharge|admission|admitting|differential|other|working"
        r"|(?:pre|post)-?op(?:erative)?) )?(?:diagnos[ie]s|dx)|ddx"
        r"|(?:(?:in)?active |current |resolved |past |chronic )?(?:problems?|issues)(?: list)?"
        r"|problem list/past medical history"
        r"|(?:chief|presenting) complaints?|cc|pc|procedures? performed|impressions?|imp|indications?"
        r"|reason for (?:visit|referral|admission|consult\w*|exam\w*|study)"
    ),
    "history": (
        rf"(?:past )?(?:medical|surgical|family|social|personal|psychiatric|obstetric)(?:{_AND}\w+)? (?:history|hx)"
        r"|past (?:history|hx|h/o)|p[msp]hx?|fhx?|shx?|fam hx|soc hx|social"
    ),
    "plan": (
        rf"(?:(?:assessment|impression|imp|mdm){_AND})?plans?(?: (?:for|by) [a-z ]{{1,25}})?|assessment|a{_AND}p"
        r"(?: by [a-z]+)?|recs|p/|to[- ]?dos?|jobs|(?:gp )?actions?(?: for [a-z ]{1,20})?|disposition|dispo"
    ),
    "measurements": (
        r"vitals?(?: signs)?|vs|obs|observations|(?:recent |pertinent |admission )?(?:labs|bloods)|investigations|ix"
        r"|(?:lab|laboratory|blood) (?:results|tests|data|values)"
    ),
    "addendum": (
        r"(?:attending |final )?(?:addend(?:um|a)|amendment|(?:amended|original) report|late entry)"
        r"(?:[ #\d/:.,@-]|\b(?:dated|at|on|[ap]m|hrs|jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)[a-z]*)*+"
        r"(?:by [^:]+)?"
    ),
    "clinical": (
        r"history(?: of (?:the )?present(?:ing)? (?:illness|complaint))?|hpi|hpc|interval history|subjective"
        r"|clinical (?:history|details|information)|(?:physical |mental stat\w+ )?exam(?:ination)?|on examination"
        r"|o/e|mse|review of systems|ros|technique|comparison|(?:brief )?(?:hospital|clinical) course"
        r"|course in hospital|(?:overnight|24 ?h(?:ou)?r?) events|(?:discharge|patient) instructions"
        r"|discharge summary|code status|condition (?:at|on) discharge|gross(?: description)?|specimens?"
        r"|m[ai]cro(?:scop(?:y|ic(?: description)?))?(?: ?/ ?diagnosis)?|estimated blood loss|ebl"
    ),
    # Found in texts of any genre.
    "general": (
        r"summary|objectives?|aims?|purpose|findings|limitations|imaging|follow[- ]?up|recommendations?|instructions"
        r"|(?:discharge )?advice(?: (?:on|for|to) [a-z ]{1,20})?|treatments?|management|comments?|side effects"
    ),
}
# Below these, a bare word or two is an entry and not a subheading.
LISTING = frozenset({"drugs", "allergies", "diagnoses", "history", "plan", "criteria"})
CLINICAL = frozenset({*LISTING - {"criteria"}, "measurements", "addendum", "clinical"})
ARTICLE_BODY = frozenset({"opening", "methods", "case", "results", "closing"})

# Subheadings that part a section by status, side, person or number. Each ends at the next of its own kind.
GROUPS = {
    "status": (
        r"(?:in)?active|ongoing|current|acute|repeat|chronic|home|inpatient|historical|resolved|pending|safe"
        r"|(?:significant |minor )?past|previous|scheduled|prn|as needed"
    ),
    "side": (
        r"(?:left|right|[lr]t?)(?: (?:upper |lower )?(?:side|eye|ear|breast|axilla|lung|lobe|kidney|ovary|test[ie]s"
        r"|shoulder|arm|elbow|wrist|hand|hip|leg|knee|ankle|foot|limb|extremity|carotid|ventricle|atrium))?"
    ),
    "person": (
        r"(?:[mp]aternal )?(?:(?:grand)?(?:mother|father)|sister|brother|aunt|uncle)|son|daughter|baby|donor|recipient"
        r"|(?:adults?|child(?:ren)?|infants?|neonates?|adolescents?|elderly)(?: (?:under|over|aged|and|\d).{0,25})?"
    ),
    "number": (
        r"(?:twin|fetus|baby|nodule|lesion|polyp|wound|ulcer|organism|isolate|day) #?(?:\d+|[a-h])"
        r"|(?:specimen|part|pot|jar) #?(?:\d+|[a-h])(?: ?[-–—,] [^:.]{1,50})?"
    ),
}
# Alone on its line or run in; a mental state examination's "Abstract Reasoning" is neither.
ABSTRACT_HEADING = re.compile(
    rf"[#*\s]{{0,8}}(?i:{TABLE['abstract']})\**"
    r"(?:\s*$|\s*(?:[:.–—|]|- )\**\s*|\s+(?!(?i:reason|think|thought))(?=[A-Z]))"
)
# "Table 2. Doses" and "Table 2 Doses" are captions; "Table 2 shows" is prose.
CAPTION = re.compile(
    r"(?i:(?:supplementa\w+ |e)?(?:fig(?:ure)?|(?P<table>table)|scheme|additional file))\.?\s*"
    r"(?:[SA]?\d{1,3}[A-Za-z]?|[IVX]{1,4})\b(?:$|\s*[.:|](?!\d)|\s+[-–—]\s|\s+[A-Z](?!HOWS))"
)
# A structured abstract's labels, by how they begin.
ABSTRACT_LABEL = re.compile(
    rf"(?P<name>(?P<opening>{TABLE['opening']})|(?:authors )?(?P<closing>conclusion|interpretation)"
    r"|(?P<trailing>(?:\w+ ){0,2}regist(?:ration|er|ry)|funding|level of evidence|clinical relevance|implication"
    r"|significance|limitation)|objective|aim|purpose|importance|context|rationale|(?:study |research )?design|setting"
    r"|participant|patient|subject|method(?:ology)?|material|intervention|exposure|(?:main |primary )?outcome"
    rf"|measurement|(?:main |principal )?(?:result|finding)|{TABLE['case']}|discussion|data source)s?\b"
)
BODY_SYSTEM = re.compile(
    r"(?:gen(?:eral)?|heent|neck|chest|lungs?|resp(?:iratory)?|pulm(?:onary)?|rs|heart|cvs?|cardi(?:ac|ovascular)"
    r"|abd(?:o|omen|ominal)?|gi|gu|p/a|ext(?:remit(?:y|ies))?|calves|legs|skin|neuro(?:log\w+)?|cns|psych|msk|liver"
    r"|spleen|pancreas|kidneys|gallbladder|bladder|bones)\b",
    re.IGNORECASE,
)
# The fields of one entry in a list, and the names of a table's columns.
FIELD = re.compile(
    r"drug|medic\w+|dos\w+|route|frequency|sig|directions|instructions|indication|reason|status|comments?|notes?"
    r"|test|results?|value|units?|flag|(?:ref\w*\.? )?range|date|name|allergen|reaction|severity|parameter|component"
    r"|problem|relation|commonly known as"
    r"|action|condition",
    re.IGNORECASE,
)

# Below these, even a full sentence may be about another person, another time or something that is not so.
_QUALIFYING = re.compile(
    r"\b(?:discontinu|stop|ceased|held|withheld|on hold|paused|suspended|not taking|former|family|fhx?\b|pmhx?\b"
    r"|(?:previous|prior|past)(?! work| stud| research)|allerg|intoleran|contraindicat|exclusion|differential|ddx"
    r"|rule[d ]|avoid|do not|don['’]t|denie[sd]|negative for|negatives"
    r"|pending|planned|resolved|inactive|admission|home med|return|seek"
    r"|warning|left\b|right\b|mother|father|donor|indication|addend|amend"
    r"|original report|hold\b|resume|d/?c['’]?d|no longer|historical)",
    re.IGNORECASE,
)
LONGEST_QUALIFYING, LONGEST_KNOWN = 6, 90  # words; characters
_KINDS = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in TABLE.items()))
_GROUPS = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in GROUPS.items()))
_DECORATION = re.compile(
    r"^[#*_=\s❌✅⚠️🚫-]*(?:(?:\d{1,2}(?:\.\d{1,2}){0,3}\.?|[IVX]{1,4}\.)(?:[\s|]+|(?<=\.)(?=[A-Z])))?"
)
_REMARK = re.compile(r" ?\([^()]*\)$|(?: \d{1,2}[/:.]\d[\d/:.]*){1,2}$")  # "Labs (yesterday)", "Bloods 03/03"


def title_of(line: str) -> str:
    """A heading without its number, markup and colon."""
    return " ".join(_DECORATION.sub("", line).strip("#*_=:-| \t").split())


def key_of(line: str) -> str:
    """The title in small letters, without a date or a remark after it."""
    title = re.sub("[’']", "", title_of(line[: 2 * LONGEST_KNOWN]).casefold())
    return " ".join(_REMARK.sub("", title).replace("&", " and ").split())


def kind_of(line: str) -> str:
    """The heading's row in the table, or "" if it has none."""
    found = len(line) <= LONGEST_KNOWN and _KINDS.fullmatch(key_of(line))
    return (found and found.lastgroup) or ""


def group_of(line: str) -> str:
    """The kind of group that the subheading opens, or "" if it opens none."""
    found = len(line) <= LONGEST_KNOWN and _GROUPS.fullmatch(key_of(line))
    return (found and found.lastgroup) or ""


def is_status(line: str) -> bool:
    """A bare word such as "Stopped" or "Active"."""
    return line.isalpha() and (group_of(line) == "status" or bool(re.fullmatch(f"{_CHANGE}|stop|hold", line.lower())))


def qualifies(title: str) -> bool:
    short = len(title.split()) <= LONGEST_QUALIFYING
    return bool(_QUALIFYING.search(title)) and (short or kind_of(title) in ("drugs", "addendum"))
