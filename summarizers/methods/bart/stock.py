"""BART exactly as transformers runs it: fp32, four beams, 56 to 142 tokens, and only the first 1,024 tokens read."""

import threading
from typing import Any

from summarizers import progress
from summarizers.methods.analysis import Analysis
from summarizers.methods.method import Method
from summarizers.methods.summary import Request, Statement, Summary
from summarizers.models.hub import BART_CNN
from summarizers.models.once import once
from summarizers.text.sentences import split_sentences

NOTE = "The model's own settings: it ignores the length, reads only the opening, and may invent to fill its minimum."
_tokenizer_lock = threading.Lock()


@once
def stock() -> tuple[Any, Any]:
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    from summarizers.models.device import device
    from summarizers.models.tokenizer import forget_words

    tokenizer = AutoTokenizer.from_pretrained(BART_CNN.folder(), local_files_only=True)
    forget_words(tokenizer)
    model = AutoModelForSeq2SeqLM.from_pretrained(BART_CNN.folder(), dtype="float32", local_files_only=True)
    return tokenizer, model.to(device()).eval()


def _unless_cancelled(tokens: Any, *_: object, **__: object) -> Any:
    progress.check()
    return tokens.new_zeros(len(tokens)).bool()


class StockBart(Method):
    def load_models(self) -> int:
        return stock()[1].get_memory_footprint()

    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        (tokenizer, model), document = stock(), request.document
        options = {"truncation": True, "max_length": model.config.max_position_embeddings}
        with _tokenizer_lock:
            inputs = tokenizer(document.text, return_offsets_mapping=True, return_tensors="pt", **options)
        last_read = int(inputs.pop("offset_mapping").max())
        output = model.generate(**inputs.to(model.device), stopping_criteria=[_unless_cancelled])
        with _tokenizer_lock:
            text = " ".join(tokenizer.decode(output[0], skip_special_tokens=True).split())

        read = tuple(index for index, sentence in enumerate(document.sentences) if sentence.start < last_read)
        written = [text[start:end] for start, end in split_sentences(text)]
        statements = tuple(Statement(sentence, analysis.trace(sentence, read), passage=read) for sentence in written)
        share = len(document.text[:last_read].split()) / request.ceiling  # it reads headings and tables too
        return Summary(statements[:1] if request.one_line else statements, share_read=share, note=NOTE, read=read)


BART_STOCK = StockBart(
    name="bart-stock",
    title="Stock BART",
    blurb="A slow baseline on the model's own settings.",
    explanation="This is BART on the settings that it is published with. It reads the first 1,024 tokens (words or "
    "parts of them), follows four drafts at once, must write at least 56 tokens and may never use the same run of "
    "three twice. The last two rules can force it to write what the source does not say.",
    family="abstractive",
    priority="slow",
    models=(BART_CNN,),
)
