"""What guides a pointer-generator's attention besides its passage: keywords, important content, term-concept pairs."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from summarizers.knowledge import ConceptFinder
from summarizers.methods.extractive import bertsum, textrank
from summarizers.methods.pointer.words import PAD, UNKNOWN, Lexicon, Source, keys_of
from summarizers.methods.summary import Background, Request
from summarizers.text.document import Document
from summarizers.text.keywords import keywords
from summarizers.text.terms import plain_words
from summarizers.text.wordlists import FUNCTION_WORDS

NOTHING, KEYWORD, CONTENT, PAIR = range(1, 5)  # kinds of item; attending to the first ignores the rest
MARKS, MOST_WORDS, MOST_PAIRS = 3, 64, 32


@dataclass(frozen=True)
class Guidance:
    """A model's options. With the defaults it is the plain pointer-generator."""

    keywords: int = 0
    content_sentences: int = 0
    extractor: Literal["lead", "textrank", "bertsum"] = "bertsum"
    pairs_from: Literal["content", "text"] = "content"
    knowledge: Literal["terms", "concepts", "both"] = "both"
    fusion: Literal["attention", "pooled"] = "attention"

    def __bool__(self) -> bool:
        return bool(self.keywords or self.content_sentences)


def _finder(document: Document) -> ConceptFinder:
    return ConceptFinder(document.text)


def background_of(request: Request, guidance: Guidance) -> Background:
    document = request.document
    found = tuple(keywords(document, guidance.keywords)) if guidance.keywords else ()
    if not guidance.content_sentences:
        return Background(keywords=found)
    everything = range(len(document.sentences))
    rank = {
        "lead": lambda: list(everything),
        "textrank": lambda: textrank.rank(document),
        "bertsum": lambda: bertsum.rank(request),
    }
    content = tuple(sorted(rank[guidance.extractor]()[: guidance.content_sentences]))
    searched = "\n".join(
        document.sentences[i].text for i in (content if guidance.pairs_from == "content" else everything)
    )
    pairs = {
        mention.term.lower(): (mention.term, mention.concept) for mention in request.shared(_finder).find(searched)
    }
    return Background(found, content, tuple(pairs.values())[:MOST_PAIRS])


class Items:
    """A background as the network reads it."""

    def __init__(self, background: Background, document: Document, guidance: Guidance, lexicon: Lexicon) -> None:
        content = [key for index in background.content for key in keys_of(document.sentences[index].text)]
        content = [key for key in dict.fromkeys(content) if key[0].isalpha() and key not in FUNCTION_WORDS]
        sides = {"terms": slice(0, 1), "concepts": slice(1, 2), "both": slice(0, 2)}[guidance.knowledge]
        pairs = [[side.lower() for side in pair[sides]] for pair in background.pairs]
        rows = [(NOTHING, UNKNOWN, PAD)]
        rows += [(KEYWORD, number, PAD) for number in lexicon.number(background.keywords)]
        rows += [(CONTENT, number, PAD) for number in lexicon.number(content[:MOST_WORDS])]
        rows += [(PAIR, numbers[0], numbers[1] if len(numbers) > 1 else PAD) for numbers in map(lexicon.number, pairs)]
        self.rows = np.array(rows, np.int32)  # [items, (kind, word or term, concept)]
        self.labels = [  # a row each
            "",
            *background.keywords,
            *content[:MOST_WORDS],
            *(" → ".join(pair[sides]) for pair in background.pairs),
        ]
        named = {key for pair in pairs for side in pair for key in keys_of(side)} - FUNCTION_WORDS
        self._keywords, self._content, self._named = set(background.keywords), set(content), named

    def marks(self, source: Source) -> np.ndarray:
        """Whether each word of a passage is a keyword, is in the content and is in a pair: [words, MARKS]."""
        found = {
            key: (
                bool(self._keywords) and not self._keywords.isdisjoint(plain_words(key)),
                key in self._content,
                key in self._named,
            )
            for key in set(source.keys)
        }
        return np.array([found[key] for key in source.keys], np.uint8)
