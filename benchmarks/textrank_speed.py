"""`textrank` beside sumy's LexRank, from string to summary: python -m benchmarks.textrank_speed CORPUS."""

import re
import sys
import time
from itertools import islice
from pathlib import Path

from nltk.tokenize import PunktSentenceTokenizer
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from benchmarks.common import print_table, texts
from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.textrank import TEXTRANK
from summarizers.methods.summary import Request
from summarizers.text.intake import accept


class Tokenizer:
    """sumy's own needs a download, and its word tokenizer is slower than this one."""

    to_sentences = staticmethod(PunktSentenceTokenizer().tokenize)
    to_words = staticmethod(re.compile(r"[^\W\d_][\w'-]*").findall)


def main(corpus: Path) -> None:
    lexrank = LexRankSummarizer(Stemmer("english"))
    lexrank.stop_words = get_stop_words("english")
    reports = [text for text, _ in islice(texts(corpus), 40)]
    rows = []
    for name, run in {
        "sumy LexRank": lambda text: lexrank(PlaintextParser.from_string(text, Tokenizer).document, 9),
        "`textrank`": lambda text: TEXTRANK.summarize(Request(document := accept(text), 250), Analysis(document)),
    }.items():
        started = time.perf_counter()
        for report in reports:
            run(report)
        rows.append([name, f"{1000 * (time.perf_counter() - started) / len(reports):.1f}"])
    print_table(["", "ms a report"], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
