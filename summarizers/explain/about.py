"""Each method in two or three plain sentences."""

from summarizers.methods.extractive.internals import Clusters
from summarizers.methods.extractive.selection import Extract
from summarizers.methods.registry import Method
from summarizers.methods.summary import Strategy, Summary

_POINTER = (
    "At each step a pointer-generator either copies the source word that it attends to or generates one from its "
    "own small vocabulary, and coverage reminds it where it has already looked. "
)
_CONFIDENCE = "Confidence is not truth: it can be sure of a wrong word."
_GATE = "a gate decides how far they may steer its attention."
_BY_WEIGHTS = {
    "t5-title": (
        "T5 is a network that was taught to follow instructions, and then tuned on the titles of medical papers. It "
        "follows several drafts at once, a token (a word or part of one) at a time, and is free to use words that the "
        f"source lacks. {_CONFIDENCE}"
    ),
    "t5-question": (
        "T5 is a network that was taught to follow instructions, and then tuned to put a patient's message as one "
        "question. Misspelt medical names are corrected first, and it writes several drafts, a token (a word or part "
        "of one) at a time. The winner need not be the likeliest: a draft also gains by keeping the message's "
        "medical concepts, and must pass the fact check."
    ),
    "hegel": (
        "HEGEL is a network that learned from papers which sentences their abstracts draw on. Sentences inform each "
        "other only through hyperedges: the section, the topic and the keywords that they share. The best scores fill "
        "the length, and a sentence drops for repeating a better one."
    ),
    "keywords-pg": f"{_POINTER}In Keywords-PG each source word also consults the text's keywords, and {_GATE}",
    "pg-meta": (
        f"{_POINTER}In PG-meta each source word also consults the most important sentences and the medical concepts "
        f"named in them, and {_GATE}"
    ),
    "pg-meta-all": (
        f"{_POINTER}In PG-meta (All) each source word also consults the most important sentences and medical concepts "
        f"from the whole text, and {_GATE}"
    ),
}
_BY_MODULE = {
    "extractive.lead": (
        "Lead takes sentences from the top until the length is filled, without looking at what they say. That suits "
        "news, which puts the point first, and fails on papers, which open with background."
    ),
    "extractive.random_baseline": (
        "Random shuffles the sentences and takes them until the length is filled; the same text always gets the same "
        "shuffle. It shows what a score is worth, since any two passages on one subject share many words."
    ),
    "extractive.oracle": (
        "The oracle cheats: it reads the reference, and keeps adding the sentence that most raises the overlap with "
        "it. It shows about how high any choice of whole sentences could score, and its choices are what the learned "
        "extractors are trained on."
    ),
    "extractive.textrank": (
        "TextRank links sentences that share words, more strongly the rarer those words are. Each sentence then "
        "passes its score along its links, round after round, as PageRank does with web pages. Sentences that many "
        "well-linked others resemble end highest, and fill the length."
    ),
    "extractive.bertsum": (
        "BERTSum is a network that learned from papers which sentences their abstracts draw on. It scores each one by "
        "its meaning, wording and place, in the light of the sentences around it. The best scores fill the length, "
        "and a sentence drops for repeating a better one."
    ),
    "pointer.pg": (
        f"{_POINTER}It was trained on medical papers, and may generate only words that its passage has or that claim "
        "nothing, such as “of” and “study”."
    ),
    "bart": (
        "BART is a large network, tuned on news, that reads a passage and then writes a token (a word or part of one) "
        "at a time, taking the likeliest. It is usually sure while it copies, and unsure where it chooses what to "
        f"say next. {_CONFIDENCE}"
    ),
    "bart_stock": (
        "This is BART on the settings that it is published with. It reads the first 1,024 tokens (words or parts of "
        "them), follows four drafts at once, must write at least 56 tokens and may never use the same run of three "
        "twice. The last two rules can force it to write what the source does not say."
    ),
    "custom.model": (
        "This model reads a passage and then writes a token (a word or part of one) at a time, each chosen in the "
        f"light of the passage and of the tokens before. {_CONFIDENCE}"
    ),
}
_CLUSTERS = (
    "A sentence encoder turns each sentence into a list of numbers, so that like meanings lie close together. K-Means "
    "groups them into clusters, each around its mean, the centroid. The sentence nearest each centroid speaks for its "
    "cluster, largest cluster first, until the length is filled."
)
_OTHER = {
    "extractive": "This method ranks the source's sentences. The best are taken until the length is filled.",
    "abstractive": (
        "This method is given passages of the source and writes a summary of each. Its sentences are tied to the "
        "source's, and taken until the length is filled."
    ),
}
READINGS: dict[Strategy, str] = {
    "select": "BERTSum ranked the sentences, and the model was given the best.",
    "every-part": "The model summarized each part, and BERTSum chose among what it wrote.",
    "summ-n": "The model summarized each part and then its own summaries, so a passage is the source behind those.",
    "truncate": "The model was given as much of the opening as fits.",
    "whole": "The model was given the whole text, and then any that it passed over.",
}


def about(method: Method, summary: Summary) -> str:
    if isinstance(summary, Extract) and isinstance(summary.workings, Clusters):
        return _CLUSTERS
    return _BY_WEIGHTS.get(method.weights or "") or _BY_MODULE.get(method.module) or _OTHER[method.family]
