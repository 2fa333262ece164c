"""A document's keywords: the words that its sentences keep coming back to."""

from collections import Counter

from summarizers.text.document import Document
from summarizers.text.terms import plain_words
from summarizers.text.wordlists import FUNCTION_WORDS, word_set

# Frequent in any paper, and so the key to none.
COMMONPLACE = FUNCTION_WORDS | word_set(
    "study studies patient patients group groups result results data using used use significant significantly "
    "compared showed found table figure fig two three one case cases reported time level levels total mean"
)


def keywords(document: Document, most: int) -> list[str]:
    """By the number of sentences that hold them; among equals, by first mention."""
    counts = Counter(word for sentence in document.sentences for word in dict.fromkeys(plain_words(sentence.text)))
    wanted = [word for word in counts if len(word) > 2 and word[0].isalpha() and word not in COMMONPLACE]
    return sorted(wanted, key=lambda word: -counts[word])[:most]
