"""A tokenizer's cache cannot be read, so these watch the memory that it holds."""

import ctypes
import platform
import random
import string

import pytest
from tokenizers import Tokenizer
from transformers import BertweetTokenizer

from summarizers.methods.bart.stock import stock
from summarizers.methods.t5.prompts import Prompter
from summarizers.models.bart import bart
from summarizers.models.embeddings import encoder
from summarizers.models.entailment import entailment_model
from summarizers.models.hub import BART_CNN
from summarizers.models.sentence_encoder import SentenceEncoder
from summarizers.models.seq2seq import seq2seq
from summarizers.models.tokenizer import forget_words
from tests.methods.tiny import save_tiny_encoder

WORDS, LETTERS = 3000, 60
TOKENIZERS = {
    "bart": lambda _: bart().tokenizer,
    "bart-stock": lambda _: stock()[0],
    "t5": lambda _: Prompter("google/flan-t5-base").tokenizer,
    "embeddings": lambda _: encoder().tokenizer,
    "entailment": lambda _: entailment_model()._tokenizer,
    "a user's model": lambda _: seq2seq("google-t5/t5-small", None).tokenizer,
    "a user's encoder": lambda folder: SentenceEncoder(save_tiny_encoder(folder), None)._model.tokenizer,
}
with_glibc = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="It asks glibc for the bytes in use.")


class Mallinfo(ctypes.Structure):
    _fields_ = (("before", ctypes.c_size_t * 7), ("in_use", ctypes.c_size_t), ("after", ctypes.c_size_t * 2))


def keeps_words(tokenizer):
    mallinfo, rng = ctypes.CDLL(None).mallinfo2, random.Random(0)
    mallinfo.restype = Mallinfo
    tokenizer.encode("The first call may set things up.")
    before = mallinfo().in_use
    for _ in range(WORDS):
        tokenizer.encode("".join(rng.choices(string.ascii_lowercase, k=LETTERS)))
    return mallinfo().in_use - before > WORDS * LETTERS


@with_glibc
def test_a_tokenizer_as_published_keeps_words():
    assert keeps_words(Tokenizer.from_file(str(BART_CNN.folder() / "tokenizer.json")))


@with_glibc
@pytest.mark.parametrize("name", TOKENIZERS)
def test_ours_keep_none(name, tmp_path):
    assert not keeps_words(TOKENIZERS[name](tmp_path))


def test_a_tokenizer_written_in_python_keeps_none(tmp_path):
    (tmp_path / "vocabulary").write_text("go@@ 1\nut 1\n")
    (tmp_path / "merges").write_text("g o 1\nu t</w> 1\n")
    tokenizer = BertweetTokenizer(str(tmp_path / "vocabulary"), str(tmp_path / "merges"))
    forget_words(tokenizer)
    assert (tokenizer.tokenize("gout"), tokenizer.cache) == (["go@@", "ut"], {})
