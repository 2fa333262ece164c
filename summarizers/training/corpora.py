"""The documents of a training run, with their sentence embeddings kept in its folder."""

import hashlib
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from summarizers import progress
from summarizers.methods.analysis import Analysis
from summarizers.methods.summary import Request, Task
from summarizers.models.embeddings import EMBEDDING_SIZE, embed
from summarizers.owner_only import private_file
from summarizers.text.document import count_words
from summarizers.text.parse import parse
from summarizers.text.readers import Record, read_path
from summarizers.training.recipe import Corpus, Recipe

Corpora = Mapping[Corpus, Sequence[Path]]
Analysed = tuple[Request, Analysis]


def requests_of(corpora: Corpora, recipe: Recipe, folder: Path) -> Iterator[Analysed]:
    """Each document that the recipe can learn from, with its reference's length as its budget."""
    for kind in recipe.corpora:
        task: Task = "summary" if kind == "text" else kind
        for path in corpora.get(kind, ()):
            for count, record in enumerate(islice(read_path(path), getattr(recipe, f"{kind}_documents") or None), 1):
                progress.report(f"Reading {path}: {count:,} documents")
                source, reference = record.for_task(task) if isinstance(record, Record) else ("", None)
                if (kind == "text" or (reference or "").strip()) and (document := parse(source)).sentences:
                    skipped = task == "summary" and 0 < recipe.embedded_documents < count
                    analysis = Analysis(document, _zeros if skipped else partial(stored_embeddings, folder=folder))
                    yield Request(document, count_words(reference or ""), task, reference=reference), analysis


def _zeros(sentences: Sequence[str]) -> np.ndarray:
    return np.zeros((len(sentences), EMBEDDING_SIZE), np.float16)


def stored_embeddings(sentences: Sequence[str], folder: Path) -> np.ndarray:
    """Making them takes longer than the training itself."""
    keys = [hashlib.sha256(sentence.encode()).digest()[:16] for sentence in sentences]
    with closing(sqlite3.connect(private_file(folder / "embeddings.sqlite"), timeout=60)) as store, store:
        store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
        rows = {key: store.execute("SELECT vector FROM vectors WHERE key = ?", (key,)).fetchone() for key in keys}
        if new := {key: sentence for key, sentence in zip(keys, sentences, strict=True) if not rows[key]}:
            for key, vector in zip(new, embed(list(new.values())).astype(np.float16), strict=True):
                rows[key] = (vector.tobytes(),)
                store.execute("INSERT OR IGNORE INTO vectors VALUES (?, ?)", (key, *rows[key]))
    return np.stack([np.frombuffer(rows[key][0], np.float16) for key in keys])
