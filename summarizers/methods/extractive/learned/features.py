"""What a learned extractor knows about each sentence besides its embedding."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import groupby, pairwise

import numpy as np

from summarizers.methods.analysis import Analysis
from summarizers.methods.summary import Task
from summarizers.text.document import Document
from summarizers.text.keywords import keywords
from summarizers.text.terms import content_words, plain_words

SECTION_KINDS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        "conclu|summary|impression",
        "introduc|background",
        "method|material",
        "result|finding",
        "discuss",
        "case|presentation",
        "design|trial|participant|population|random",
        "limitation|statistic|consent|ethic|sample size",
        "outcome|end ?point|efficacy|aim|objective",
    )
]
POSITION_BUMPS = 8
# Layout comes first, so that training can hide it: users' texts are not all laid out like papers.
HEADING_FEATURES = len(SECTION_KINDS) + 7
LAYOUT_FEATURES = HEADING_FEATURES + POSITION_BUMPS + 4
FEATURES = LAYOUT_FEATURES + 36
CUE_BUCKETS, CUES_A_SENTENCE = 8192, 40
SECTIONS, TOPICS, KEYWORDS = 24, 8, 24  # hyperedges of each kind; unused ones stay empty


def describe(analysis: Analysis, task: Task) -> list[np.ndarray]:
    """A row a sentence of embeddings, FEATURES features, and CUES_A_SENTENCE hashed pairs and words (0 pads)."""
    document = analysis.document
    features = np.column_stack([*_layout(document), *_content(analysis, task)])
    cues = np.zeros((len(features), CUES_A_SENTENCE), np.int16)
    for row, sentence in zip(cues, document.sentences, strict=True):
        words = ["0" if word[0].isdigit() else word for word in plain_words(sentence.text)]
        found = list(dict.fromkeys([*map(" ".join, pairwise(["", *words[:4]])), *words]))[:CUES_A_SENTENCE]
        row[: len(found)] = [1 + zlib.crc32(cue.encode()) % (CUE_BUCKETS - 1) for cue in found]
    return [analysis.embeddings(), features.astype(np.float16), cues]


def _nearness_to_ends(keys: list[object]) -> list[np.ndarray]:
    """How near each sentence is to the start and to the end of its run of equal keys."""
    sizes = [len(list(run)) for _, run in groupby(keys)]
    return [1 / (1 + np.concatenate([np.arange(size)[::way] for size in sizes])) for way in (1, -1)]


def _layout(document: Document) -> list[np.ndarray]:
    sentences = document.sentences
    headings = [" ".join(sentence.headings) for sentence in sentences]
    kinds = {heading: [bool(kind.search(heading)) for kind in SECTION_KINDS] for heading in set(headings)}
    headed = np.array([bool(heading) for heading in headings])
    runs: list[list[object]] = [list(headings), [sentence.headings[:1] for sentence in sentences]]
    ends = [end * headed for keys in runs for end in _nearness_to_ends(keys)]
    paragraphs = _nearness_to_ends([sentence.paragraph for sentence in sentences])
    places = np.linspace(0, POSITION_BUMPS - 1, len(sentences))
    bumps = np.maximum(0, 1 - abs(places[:, None] - np.arange(POSITION_BUMPS)))
    whole = _nearness_to_ends([None] * len(sentences))
    in_paper = [end * headed for end in paragraphs]
    section_kinds = np.array([kinds[heading] for heading in headings])
    return [section_kinds, headed, *ends, *in_paper, bumps, *whole, *np.sqrt(whole)]


def _content(analysis: Analysis, task: Task) -> list[np.ndarray]:
    sentences, embeddings = analysis.document.sentences, analysis.embeddings().astype(np.float32)
    count, rank = len(sentences), np.argsort(analysis.textrank().ranking)
    words = [content_words(sentence.text) for sentence in sentences]
    pairs = [list(pairwise(plain_words(sentence.text))) for sentence in sentences]
    kinds: list[Sequence[Sequence[Hashable]]] = [words, pairs, [list(pairwise(found)) for found in words]]
    recurrence = [column for terms in kinds for column in _recurrence(terms)]
    figures = [[word for word in found if word[0].isdigit() and len(word) > 1] for found in words]
    spread = Counter(figure for found in figures for figure in set(found))
    closing = embeddings[-max(1, count // 20) :].mean(0)
    return [
        *recurrence,
        np.log1p([sum(spread[figure] > 1 for figure in found) for found in figures]),
        np.log1p([len(found) for found in figures]),
        1 - rank / count,
        1 / np.sqrt(1 + rank),
        _standardised(embeddings @ embeddings.mean(0)),
        _standardised(embeddings @ closing),
        np.log([sentence.words for sentence in sentences]) - 3,
        np.array([sum(word[0].isdigit() for word in found) / max(len(found), 1) for found in words]),
        np.array([bool(re.search(r"\b[Pp] ?[<=>≤]|\bCI\b", sentence.text)) for sentence in sentences]),
        np.array([bool(re.search(r"\b(?:Fig|Table)|et al", sentence.text)) for sentence in sentences]),
        np.full(count, np.clip(np.log(count) - 4, -2, 2)),
        np.full(count, task == "title"),
    ]


def _recurrence(terms: Sequence[Sequence[Hashable]]) -> list[np.ndarray]:
    """How a sentence's terms come back elsewhere: how often, how widely, and in the opening and the close."""
    count = len(terms)
    places = defaultdict(list)
    for index, found in enumerate(terms):
        for term in set(found):
            places[term].append(index)
    facts = {
        term: (len(at) ** 0.5, len(at) > 1, len({8 * index // count for index in at}), at[0], at[-1])
        for term, at in places.items()
    }
    rows = np.array([facts[term] for found in terms for term in found], dtype=float).reshape(-1, 5)
    owners = np.repeat(np.arange(count), [len(found) for found in terms])
    often, again, widely, first, last = rows.T
    values = (
        often,
        again,
        np.log(widely),
        (first < owners) & (first < 0.12 * count),
        (last > owners) & (last >= 0.95 * count - 1),
        (last - owners > 0.1 * count) & (last > 0.65 * count),
        (first == owners) * np.log(widely),
        (last == owners) * np.log(widely),
    )
    sizes = np.bincount(owners, minlength=count) + 2  # a very short sentence is no evidence
    return [_standardised(np.bincount(owners, value, count) / sizes) / 2 for value in values]


def _standardised(values: np.ndarray) -> np.ndarray:
    return ((values - values.mean()) / (values.std() + 1e-3)).clip(-4, 4)


def incidence(document: Document, embeddings: np.ndarray) -> np.ndarray:
    """HEGEL's hyperedges, each of sentences that share a section, a topic or a keyword: [sentences, edges]."""
    sentences = document.sentences
    headed = any(sentence.headings for sentence in sentences)
    parts = [sentence.headings if headed else sentence.paragraph for sentence in sentences]
    numbers = np.cumsum([0, *(above != here for above, here in pairwise(parts))])
    sections = numbers * min(numbers[-1] + 1, SECTIONS) // (numbers[-1] + 1)  # too many: neighbours share an edge

    # A topic is one end of a principal axis of the embeddings.
    centred = embeddings.astype(np.float32) - embeddings.mean(0, dtype=np.float32)
    axes = centred[np.linspace(0, len(centred) - 1, TOPICS // 2).astype(int)].T
    for _ in range(8):
        axes = np.linalg.qr(centred.T @ (centred @ axes))[0]
    topics = np.hstack([centred @ axes, -centred @ axes]).argmax(1)

    chosen = keywords(document, KEYWORDS)
    held = np.zeros((len(sentences), KEYWORDS), bool)
    for row, sentence in zip(held, sentences, strict=True):
        words = set(plain_words(sentence.text))
        row[: len(chosen)] = [keyword in words for keyword in chosen]
    return np.hstack([np.eye(SECTIONS, dtype=bool)[sections], np.eye(TOPICS, dtype=bool)[topics], held])
