"""Any of transformers' sequence-to-sequence models, behind the interface of our BART."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.models.auto.modeling_auto import MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING_NAMES as SEQ2SEQ_TYPES

from summarizers import progress
from summarizers.errors import ModelError
from summarizers.models.custom_files import Location, loading, read_config, whole_folder
from summarizers.models.device import device, precision
from summarizers.models.once import once
from summarizers.models.tokenizer import load_tokenizer
from summarizers.models.trained import weight_bytes

# Their decoders take several tokens at once, and their caches can be cut back. A test holds each to greedy decoding.
PROMPT_LOOKUP_TYPES = ("bart", "led", "longt5", "mbart", "mt5", "pegasus", "pegasus_x", "t5")
USUAL_INPUT, LONGEST_OUTPUT = 512, 1024
NO_LIMIT = 10**6  # a tokenizer without a limit gives 1e30


@dataclass
class Cache:
    """One part's state. Lowering `length` takes tokens back."""

    encoded: Any
    mask: Tensor
    past: Any = None
    length: int = 0


class Seq2Seq:
    def __init__(self, source: Location, dtype: torch.dtype, input_tokens: int | None = None) -> None:
        config = read_config(source)
        _refuse_other_kinds(source, config)
        with loading(source):
            folder = whole_folder(source)
            options: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
            tokenizer = AutoTokenizer.from_pretrained(folder, **options)
            network, report = AutoModelForSeq2SeqLM.from_pretrained(
                folder, dtype=dtype, weights_only=True, output_loading_info=True, **options
            )
        if not tokenizer.is_fast:
            raise ModelError(f"{source} has no tokenizer that the tokenizers library can run.")
        self.tokenizer = load_tokenizer(tokenizer.backend_tokenizer)  # threads cannot share transformers' wrapper
        if missing := sorted(report["missing_keys"]):  # they would be left random
            raise ModelError(f"{source} lacks {len(missing)} of its weights, such as {missing[0]}.")
        self.network = network.to(device()).eval()
        self.weight_bytes = weight_bytes(network)
        self.prompt_lookup = network.config.model_type in PROMPT_LOOKUP_TYPES
        task = (config.get("task_specific_params") or {}).get("summarization") or {}
        self.prefix: str = task.get("prefix") or config.get("prefix") or ""

        rules = network.generation_config
        self.end, *self._other_ends = torch.tensor(_first(rules.eos_token_id, tokenizer.eos_token_id)).view(-1).tolist()
        self.opening: list[int] = [_first(rules.decoder_start_token_id, rules.bos_token_id, rules.pad_token_id)]
        # A model whose texts all open with a start token has learned to write that first.
        start = tokenizer.bos_token_id if self.tokenizer.encode("").ids[:1] == [tokenizer.bos_token_id] else None
        if rules.forced_bos_token_id is not None or start not in (None, *self.opening):
            self.opening.append(_first(rules.forced_bos_token_id, start))

        self.longest_input = _longest_input(source, network.config, tokenizer.model_max_length, input_tokens)
        self.longest_output = min(_positions(network.config, "decoder") or NO_LIMIT, LONGEST_OUTPUT) - len(self.opening)

    def encode(self, parts: Sequence[Sequence[int]], room: int) -> list[Cache]:
        caches = []
        for part in parts:
            progress.check()
            tokens = torch.tensor([part], device=device())
            inputs = {"input_ids": tokens, "attention_mask": torch.ones_like(tokens)}
            if self.network.config.model_type == "led":  # as its summarizers were trained
                inputs["global_attention_mask"] = (torch.arange(len(part), device=device()) == 0).long()[None]
            caches.append(Cache(self.network.get_encoder()(**inputs), torch.ones_like(tokens)))
        return caches

    def decode(self, caches: Sequence[Cache], parts: Sequence[Sequence[int]]) -> Tensor:
        """Append tokens to each part, and return the logits of what follows each token: [tokens, vocabulary]."""
        steps = [
            self._step(cache, tokens)
            for cache, part in zip(caches, parts, strict=True)
            for tokens in ([part] if self.prompt_lookup else [[token] for token in part])
        ]
        logits = torch.cat(steps)[:, : self.tokenizer.get_vocab_size()]  # T5 has rows that are no token
        logits[:, self.end] = logits[:, [self.end, *self._other_ends]].amax(1)
        return logits

    def _step(self, cache: Cache, tokens: Sequence[int]) -> Tensor:
        if self.prompt_lookup and cache.length and (surplus := cache.past.get_seq_length() - cache.length):
            cache.past.crop(-surplus)
        output = self.network(
            encoder_outputs=cache.encoded,
            attention_mask=cache.mask,
            decoder_input_ids=torch.tensor([tokens], device=device()),
            cache=cache.past,
            use_cache=True,
        )
        cache.past, cache.length = output.cache, cache.length + len(tokens)
        return output.logits[0]


def _refuse_other_kinds(source: Location, config: dict[str, Any]) -> None:
    if config.get("model_type") in SEQ2SEQ_TYPES:
        return
    if "auto_map" in config:
        raise ModelError(f"{source} needs code of its own to load, and such code is never run.")
    raise ModelError(
        f"{source} is of the type {config.get('model_type')}, not a sequence-to-sequence model. "
        "A sentence encoder is added with --encoder, and a decoder-only chat model with --chat."
    )


def _first(*tokens: Any) -> Any:
    return next(token for token in tokens if token is not None)


def _positions(config: Any, side: str) -> int | None:
    """How many places one side can tell apart. None for relative positions, which have no end."""
    if joined := getattr(config, side, None):  # two models joined; RoBERTa keeps two of its places for itself
        return (_positions(joined, side) or NO_LIMIT) - 2
    return getattr(config, f"max_{side}_position_embeddings", None) or getattr(config, "max_position_embeddings", None)


def _longest_input(source: Location, config: Any, tokenizer_limit: int, asked: int | None) -> int:
    most = _positions(config, "encoder")
    if most and config.model_type == "led":  # it pads its input to whole windows, and the padding takes places
        most -= most % max(torch.tensor(config.attention_window).view(-1).tolist())
    if asked and most and asked > most:
        raise ModelError(f"{source} can read {most:,} tokens at most, not {asked:,}.")
    trained_on = getattr(config, "n_positions", None) or (tokenizer_limit < NO_LIMIT and tokenizer_limit)
    return asked or most or trained_on or USUAL_INPUT


@once
def seq2seq(source: Location, input_tokens: int | None) -> Seq2Seq:
    return Seq2Seq(source, precision(), input_tokens)
