"""Any sentence encoder that sentence-transformers loads. A plain encoder, such as BERT, gives its mean state."""

import threading

import numpy as np
from sentence_transformers import SentenceTransformer

from summarizers import progress
from summarizers.errors import ModelError
from summarizers.models.checkpoint import Source, loading, read_config, whole_folder
from summarizers.models.device import device, precision
from summarizers.models.embeddings import SENTENCES_A_STEP
from summarizers.models.once import once
from summarizers.models.trained import weight_bytes
from summarizers.text.document import Document

_WRITERS = ("ForCausalLM", "LMHeadModel", "ForConditionalGeneration")


class SentenceEncoder:
    def __init__(self, source: Source, prefix: str | None) -> None:
        if any(name.endswith(_WRITERS) for name in read_config(source).get("architectures") or ()):
            raise ModelError(f"{source} is a model that writes text, not a sentence encoder.")
        with loading(source):
            self._model = SentenceTransformer(
                str(whole_folder(source)),
                device=str(device()),
                local_files_only=True,
                trust_remote_code=False,
                model_kwargs={"dtype": precision(), "weights_only": True},
            )
        self._prefix, self._lock = prefix, threading.Lock()  # its tokenizer cannot be shared between threads
        self.weight_bytes = weight_bytes(self._model)

    def embed_document(self, document: Document) -> np.ndarray:
        """One unit vector a sentence."""
        sentences, vectors = [sentence.quoted for sentence in document.sentences], []
        for start in range(0, len(sentences), SENTENCES_A_STEP):
            progress.report("Embedding sentences", start / len(sentences))
            with self._lock:
                batch = sentences[start : start + SENTENCES_A_STEP]
                vectors.append(self._model.encode(batch, prompt=self._prefix, normalize_embeddings=True))
        return np.concatenate(vectors)


@once
def sentence_encoder(source: Source, prefix: str | None) -> SentenceEncoder:
    return SentenceEncoder(source, prefix)
