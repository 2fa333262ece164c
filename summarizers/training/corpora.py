"""The documents of a training run."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from summarizers import progress
from summarizers.extractive.learned.network import EMBEDDING_SIZE
from summarizers.models.embeddings import embed_document
from summarizers.summary import Request, Task
from summarizers.text.document import count_words
from summarizers.text.parse import parse
from summarizers.text.readers import Record, read_path
from summarizers.training.embedding_store import stored_embeddings
from summarizers.training.recipe import Recipe

Corpora = Mapping[Task, Sequence[Path]]


def requests_of(corpora: Corpora, recipe: Recipe, folder: Path) -> Iterator[Request]:
    """Each document that has a reference, with the reference's length as its budget."""
    guidance = recipe.guidance
    embedded = recipe.model != "pointer" or (guidance.content_sentences and guidance.extractor == "bertsum")
    for task, paths in corpora.items():
        for path in paths:
            most = recipe.title_documents if task == "title" else recipe.summary_documents
            for count, record in enumerate(islice(read_path(path), most or None), 1):
                progress.report(f"Reading {path}: {count:,} documents")
                source, reference = record.for_task(task) if isinstance(record, Record) else ("", None)
                if reference and reference.strip() and (document := parse(source)).sentences:
                    request = Request(document, count_words(reference), task, reference=reference)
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
