"""Any sentence encoder that sentence-transformers loads. A plain encoder, such as BERT, gives its mean state."""

import threading
from collections.abc import Sequence

from sentence_transformers import SentenceTransformer
from torch import Tensor

from summarizers.errors import ModelError
from summarizers.models.custom_files import Location, loading, read_config, whole_folder
from summarizers.models.device import device, precision
from summarizers.models.once import once
from summarizers.models.tokenizer import forget_words
from summarizers.models.trained import weight_bytes

_WRITERS = ("ForCausalLM", "LMHeadModel", "ForConditionalGeneration")


class SentenceEncoder:
    def __init__(self, source: Location, prefix: str | None) -> None:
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
            forget_words(self._model.tokenizer)
        self._prefix, self._lock = prefix, threading.Lock()  # its tokenizer cannot be shared between threads
        self.weight_bytes = weight_bytes(self._model)

    def sentence_vectors(self, batch: Sequence[str]) -> Tensor:
        with self._lock:
            return self._model.encode(
                list(batch), prompt=self._prefix, normalize_embeddings=True, convert_to_tensor=True
            )


@once
def sentence_encoder(source: Location, prefix: str | None) -> SentenceEncoder:
    return SentenceEncoder(source, prefix)
