"""Sentence embeddings kept in a training folder, since making them takes longer than the training itself."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from summarizers.models.embeddings import embed


def stored_embeddings(sentences: Sequence[str], folder: Path) -> np.ndarray:
    folder.mkdir(parents=True, exist_ok=True)
    keys = [hashlib.sha256(sentence.encode()).digest()[:16] for sentence in sentences]
    with closing(sqlite3.connect(folder / "embeddings.sqlite", timeout=60)) as store, store:
        store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
        rows = {key: store.execute("SELECT vector FROM vectors WHERE key = ?", (key,)).fetchone() for key in keys}
        if new := {key: sentence for key, sentence in zip(keys, sentences, strict=True) if not rows[key]}:
            for key, vector in zip(new, embed(list(new.values())).astype(np.float16), strict=True):
                rows[key] = (vector.tobytes(),)
                store.execute("INSERT OR IGNORE INTO vectors VALUES (?, ?)", (key, *rows[key]))
    return np.stack([np.frombuffer(rows[key][0], np.float16) for key in keys])
