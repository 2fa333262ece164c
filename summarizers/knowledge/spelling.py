"""One spelling for a term, whatever its case, hyphens, plural, Greek letters or side of the Atlantic."""

import re
import unicodedata

GREEK = {
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "κ": "kappa", "λ": "lambda", "ω": "omega",
}  # fmt: skip
_LETTERS = "".join(GREEK)
WORD = re.compile(rf"[{_LETTERS}]|[^\W_{_LETTERS}]+(?:['’]s\b)?")
_BRITISH = re.compile(r"(?<!^t)(?<!^sh)(?<!^d)[ao](?=e[a-z]{2}|ea)|(?<=[a-z]{2}[mbiv]o)u(?=r)")
_SAME = {"alfa": "alpha", "ii": "2", "iii": "3"}


def fold(word: str) -> str:
    word = word.lower()
    if not word.isascii():
        letters = unicodedata.normalize("NFKD", GREEK.get(word, word).replace("’", "'"))
        word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    word = _BRITISH.sub("", word.removesuffix("'s")).replace("sulph", "sulf")
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if len(word) > 4 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        return word[:-1]
    return _SAME.get(word, word)


def term_key(term: str) -> str:
    return " ".join(map(fold, WORD.findall(term)))
