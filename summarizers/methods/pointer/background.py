"""What guides a pointer-generator's attention besides its passage: keywords, important content, term-concept pairs."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np

from summarizers.methods.analysis import Analysis
from summarizers.methods.pointer.words import PAD, UNKNOWN, Lexicon, SourceWords, keys_of
from summarizers.methods.summary import Background, Task
from summarizers.text.document import Document
from summarizers.text.keywords import keywords
from summarizers.text.terms import plain_words
from summarizers.text.wordlists import FUNCTION_WORDS
from summarizers.validation import AtLeast

NOTHING, KEYWORD, CONTENT, PAIR = range(1, 5)  # kinds of item; attending to the first ignores the rest
MARKS, MOST_WORDS, MOST_PAIRS = 3, 64, 32


@dataclass(frozen=True)
class Guidance:
    """A model's options. With the defaults it is the plain pointer-generator."""

    keywords: Annotated[int, AtLeast(0)] = 0
    content_sentences: Annotated[int, AtLeast(0)] = 0
    extractor: Literal["lead", "textrank", "bertsum"] = "bertsum"
    pairs_from: Literal["content", "text"] = "content"
    knowledge: Literal["terms", "concepts", "both"] = "both"
    fusion: Literal["attention", "pooled"] = "attention"

    def __bool__(self) -> bool:
        return bool(self.keywords or self.content_sentences)


def background_of(analysis: Analysis, task: Task, guidance: Guidance) -> Background:
    document = analysis.document
    found = tuple(keywords(document, guidance.keywords)) if guidance.keywords else ()
    if not guidance.content_sentences:
        return Background(keywords=found)
    everything = range(len(document.sentences))
    rank = {
        "lead": lambda: list(everything),
        "textrank": lambda: analysis.textrank().ranking,
        "bertsum": lambda: analysis.bertsum(task).ranking,
    }
    content = tuple(sorted(rank[guidance.extractor]()[: guidance.content_sentences]))
    among = content if guidance.pairs_from == "content" else everything
    searched = "\n".join(document.sentences[index].text for index in among)
    pairs = {mention.term.lower(): (mention.term, mention.concept) for mention in analysis.finder().find(searched)}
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
        arrows = [" → ".join(pair[sides]) for pair in background.pairs]
        self.labels = ["", *background.keywords, *content[:MOST_WORDS], *arrows]  # a row each
        named = {key for pair in pairs for side in pair for key in keys_of(side)} - FUNCTION_WORDS
        self._keywords, self._content, self._named = set(background.keywords), set(content), named

    def marks(self, source: SourceWords) -> np.ndarray:
        """Whether each word of a passage is a keyword, is in the content and is in a pair: [words, MARKS]."""
        keywords = {key for key in set(source.keys) if self._keywords and self._keywords.intersection(plain_words(key))}
        return np.array([(key in keywords, key in self._content, key in self._named) for key in source.keys], np.uint8)
