"""Closed classes of English words."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# A phrase does not end in one of these.
CONNECTIVES = word_set(
    "a an the of in on at to for from by with without within and or but nor than as that which who whose whether "
    "between among after before during into over under per via versus vs is are was were be been has have had "
    "not no its their his her our both either neither if when while because although may might could should would"
)
# Capitalised, these open a sentence and are not a name.
OPENERS = word_set(
    "a an the this that these those there it its he she his her they their we our i you my your no none not all both "
    "each every some most many few only other others neither either one two three in on at for of by with without "
    "after before during as if when while although however but and so thus therefore then later since because "
    "patient patients pt please continue stop start follow what which how why here also overall despite to from"
)
FILLERS = word_set("okay ok alright um uh yeah yep yes oh hmm huh hi hey hello thanks thank")
FUNCTION_WORDS = (
    CONNECTIVES
    | FILLERS
    | word_set(
        "this these those there it he she they we i you my your me him them us all each some any such also then so "
        "do does did will can being am what how where why about up out more most other only very just here however"
    )
)
RELATIVE = r"mother|father|parent|sister|brother|sibling|aunt|uncle|cousin|daughter|\b(?:son|mum|mom|dad)s?\b"
