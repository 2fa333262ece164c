"""BART exactly as transformers runs it: fp32, four beams, 56 to 142 tokens, and only the first 1,024 tokens read."""

import threading
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from summarizers import progress
from summarizers.methods.summary import Request, Statement, Summary
from summarizers.models.device import device
from summarizers.models.hub import BART_CNN
from summarizers.models.once import once
from summarizers.models.trained import weight_bytes
from summarizers.text.sentences import split_sentences
from summarizers.text.tracing import trace

NOTE = "The model's own settings: it ignores the length, reads only the opening, and may invent to fill its minimum."
_tokenizer_lock = threading.Lock()


@once
def stock() -> tuple[Any, Any]:
    folder = BART_CNN.folder()
    model = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32, local_files_only=True)
    return AutoTokenizer.from_pretrained(folder, local_files_only=True), model.to(device()).eval()


def load() -> int:
    return weight_bytes(stock()[1])


def _unless_cancelled(tokens: torch.Tensor, *_: object, **__: object) -> torch.Tensor:
    progress.check()
    return tokens.new_zeros(len(tokens), dtype=torch.bool)


def summarize(request: Request) -> Summary:
    tokenizer, model = stock()
    document = request.document
    with _tokenizer_lock:
        inputs = tokenizer(
            document.text,
            truncation=True,
            max_length=model.config.max_position_embeddings,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
    last_read = int(inputs.pop("offset_mapping").max())
    output = model.generate(**inputs.to(device()), stopping_criteria=[_unless_cancelled])
    with _tokenizer_lock:
        text = " ".join(tokenizer.decode(output[0], skip_special_tokens=True).split())

    read = tuple(index for index, sentence in enumerate(document.sentences) if sentence.start < last_read)
    written = [text[start:end] for start, end in split_sentences(text)]
    statements = tuple(Statement(sentence, trace(sentence, document, read), passage=read) for sentence in written)
    share_read = len(document.text[:last_read].split()) / request.ceiling
    return Summary(statements[:1] if request.one_line else statements, share_read=share_read, note=NOTE, read=read)
