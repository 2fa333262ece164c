"""The documents of a training run."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from summarizers import progress
from summarizers.methods.extractive.learned.network import EMBEDDING_SIZE
from summarizers.methods.summary import Request, Task
from summarizers.models.embeddings import embed_document
from summarizers.text.document import count_words
from summarizers.text.parse import parse
from summarizers.text.readers import Record, read_path
from summarizers.training.embedding_store import stored_embeddings
from summarizers.training.recipe import Corpus, Recipe

Corpora = Mapping[Corpus, Sequence[Path]]


def requests_of(corpora: Corpora, recipe: Recipe, folder: Path) -> Iterator[Request]:
    """Each document that the recipe can learn from, with its reference's length as its budget."""
    guidance = recipe.guidance
    guided = guidance.content_sentences and guidance.extractor == "bertsum"
    embedded = recipe.model in ("transformer", "hypergraph") or guided
    for kind in recipe.corpora:
        task: Task = "summary" if kind == "text" else kind
        for path in corpora.get(kind, ()):
            for count, record in enumerate(islice(read_path(path), getattr(recipe, f"{kind}_documents") or None), 1):
                progress.report(f"Reading {path}: {count:,} documents")
                source, reference = record.for_task(task) if isinstance(record, Record) else ("", None)
                if (kind == "text" or (reference or "").strip()) and (document := parse(source)).sentences:
                    request = Request(document, count_words(reference or ""), task, reference=reference)
                    if task == "summary" and 0 < recipe.embedded_documents < count:
                        request.prepared[embed_document] = np.zeros(
                            (len(document.sentences), EMBEDDING_SIZE), np.float16
                        )
                        yield request
                    else:
                        yield with_stored_embeddings(request, folder) if embedded else request


def with_stored_embeddings(request: Request, folder: Path) -> Request:
    request.prepared[embed_document] = stored_embeddings([s.quoted for s in request.document.sentences], folder)
    return request
