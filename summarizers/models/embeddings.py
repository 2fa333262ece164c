"""Sentence and word embeddings from MiniLM."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from summarizers import progress
from summarizers.models.hub import Pretrained
from summarizers.models.once import once
from summarizers.text.document import Document

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer
    from tokenizers import Tokenizer
    from torch import Tensor

    from summarizers.models.unpadded import UnpaddedBert

MINILM = Pretrained(
    "sentence-transformers/all-MiniLM-L6-v2",
    (
        "config.json",
        "model.safetensors",
        "modules.json",
        "sentence_bert_config.json",
        "tokenizer.json",
        "tokenizer_config.json",
        "1_Pooling/config.json",
    ),
)
SENTENCES_A_STEP = 32
_tokenizer_lock = threading.Lock()


@once
def encoder() -> "SentenceTransformer":
    from sentence_transformers import SentenceTransformer

    from summarizers.models.device import device, precision

    options = {"dtype": precision()}
    return SentenceTransformer(str(MINILM.folder()), device=str(device()), local_files_only=True, model_kwargs=options)


@once
def _unpadded() -> "UnpaddedBert":
    from summarizers.models.unpadded import UnpaddedBert

    return UnpaddedBert(encoder()[0].auto_model)


def embed(sentences: Sequence[str]) -> np.ndarray:
    """One unit vector a sentence, as `encoder().encode` gives more slowly: [sentences, 384]."""
    vectors, model = [], encoder()
    for start in range(0, len(sentences), SENTENCES_A_STEP):
        progress.report("Embedding sentences", start / len(sentences))
        with _tokenizer_lock:
            batch = list(sentences[start : start + SENTENCES_A_STEP])
            tokens = model.tokenizer(batch, truncation=True, max_length=model.max_seq_length)["input_ids"]
        vectors.append(_unpadded()(tokens).cpu().numpy())
    return np.concatenate(vectors)


def embed_document(document: Document) -> np.ndarray:
    return embed([sentence.quoted for sentence in document.sentences])


@once
def word_pieces() -> tuple["Tokenizer", "Tensor"]:
    from safetensors import safe_open
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(MINILM.folder() / "tokenizer.json"))
    tokenizer.no_padding()
    with safe_open(MINILM.folder() / "model.safetensors", "pt") as weights:
        return tokenizer, weights.get_tensor("embeddings.word_embeddings.weight")


def word_vectors(words: Sequence[str]) -> "Tensor":
    """Each word out of context, as the mean of MiniLM's input embeddings of its pieces: [words, 384]."""
    import torch

    tokenizer, table = word_pieces()
    pieces = [encoding.ids for encoding in tokenizer.encode_batch_fast(list(words), add_special_tokens=False)]
    offsets = torch.tensor([0, *map(len, pieces[:-1])]).cumsum(0)
    flat = torch.tensor([piece for word in pieces for piece in word], dtype=torch.long)
    return torch.nn.functional.layer_norm(torch.nn.functional.embedding_bag(flat, table, offsets), table.shape[1:])
