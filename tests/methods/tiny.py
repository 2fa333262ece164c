"""Tiny, randomly initialised models of real architectures, saved as a user's checkpoint would be."""

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM, PreTrainedTokenizerFast

from summarizers.text.samples import samples

SPECIAL = {"pad_token": "<pad>", "eos_token": "</s>", "bos_token": "<s>", "unk_token": "<unk>"}
VOCABULARY = 600
_SIDES = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
_LIKE_BART = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in _SIDES.items()}
_LIKE_BART |= {"d_model": 16, "init_std": 0.5, "bos_token_id": 2}
_LIKE_T5 = {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 2, "initializer_factor": 1.0}
SHAPES = {
    "pegasus": _LIKE_BART | {"max_position_embeddings": 128},
    "pegasus_x": _LIKE_BART | {"max_position_embeddings": 4096, "block_size": 48, "num_global_tokens": 4},
    "led": _LIKE_BART
    | {"max_encoder_position_embeddings": 4100, "max_decoder_position_embeddings": 24, "attention_window": 64},
    **dict.fromkeys(("bart", "mbart", "m2m_100"), _LIKE_BART | {"max_position_embeddings": 128}),
    **dict.fromkeys(("t5", "mt5", "longt5"), _LIKE_T5),
}


def save_tokenizer(template, folder):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(False), decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=VOCABULARY,
        special_tokens=list(SPECIAL.values()),
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator([samples()["case-report"].text], trainer)
    tokenizer.post_processor = processors.TemplateProcessing(template, special_tokens=[("</s>", 1), ("<s>", 2)])
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, **SPECIAL).save_pretrained(folder)


def save_tiny_encoder(folder):
    save_tokenizer("<s> $A </s>", folder)
    shape = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    AutoModel.from_config(AutoConfig.for_model("roberta", vocab_size=VOCABULARY, **shape)).save_pretrained(folder)
    return folder


def save_tiny(kind, folder):
    save_tokenizer("<s> $A </s>" if kind in ("bart", "led") else "$A </s>", folder)
    tokens = {"pad_token_id": 0, "eos_token_id": 1, "decoder_start_token_id": int(kind in ("bart", "led"))}
    torch.manual_seed(0)
    config = AutoConfig.for_model(kind, vocab_size=VOCABULARY, **tokens, **SHAPES[kind])
    AutoModelForSeq2SeqLM.from_config(config).save_pretrained(folder)
    return folder
