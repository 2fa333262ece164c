"""Any of transformers' decoder-only models that has a chat template."""

import re
import threading
from collections.abc import Sequence
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer
from transformers.modeling_layers import GradientCheckpointingLayer
from transformers.models.auto.modeling_auto import MODEL_FOR_CAUSAL_LM_MAPPING_NAMES as CAUSAL_TYPES

from summarizers import progress
from summarizers.errors import ModelError
from summarizers.models.custom_files import Location, loading, read_config, whole_folder
from summarizers.models.device import device, precision
from summarizers.models.once import once
from summarizers.models.tokenizer import load_tokenizer
from summarizers.models.trained import weight_bytes


class CausalModel:
    def __init__(self, source: Location, dtype: torch.dtype) -> None:
        _refuse_other_kinds(source, read_config(source))
        with loading(source):
            folder = whole_folder(source)
            options: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
            self._template = AutoTokenizer.from_pretrained(folder, **options)
            if not self._template.chat_template:
                raise ModelError(f"{source} has no chat template. Use a model that was tuned to follow instructions.")
            self._tokenizer, self._lock = load_tokenizer(self._template.backend_tokenizer), threading.Lock()
            loaded: Any = AutoModelForCausalLM.from_pretrained(
                folder, dtype=dtype, weights_only=True, output_loading_info=True, **options
            )
        network, report = loaded
        if missing := sorted(report["missing_keys"]):  # they would be left random
            raise ModelError(f"{source} lacks {len(missing)} of its weights, such as {missing[0]}.")
        self.network, self.weight_bytes = network.to(device()).eval(), weight_bytes(network)
        self.positions: int | None = getattr(network.config.get_text_config(), "max_position_embeddings", None)

        self._tokenizer.encode_special_tokens = False  # the template needs them; `encode` keeps them out of the text
        added = self._tokenizer.get_added_tokens_decoder()
        self.special = {number: token.content for number, token in added.items() if token.special}
        self._special = re.compile("|".join(map(re.escape, self.special.values())) or "(?!)")
        ends = network.generation_config.eos_token_id
        self.ends = sorted({*(ends if isinstance(ends, list) else [ends]), self._template.eos_token_id} - {None})
        for layer in network.modules():  # reading a long prompt takes minutes, and Stop must not wait for it
            if isinstance(layer, GradientCheckpointingLayer):
                layer.register_forward_pre_hook(lambda *_: progress.check())

    def encode(self, prompt: str) -> list[int]:
        """As a user's turn, and the start of the model's."""
        turn = {"role": "user", "content": self._special.sub(lambda token: f"{token[0][0]} {token[0][1:]}", prompt)}
        with self._lock:
            text = self._template.apply_chat_template([turn], add_generation_prompt=True, tokenize=False)
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def decode(self, tokens: Sequence[int]) -> str:
        return self._tokenizer.decode(tokens, skip_special_tokens=False)

    @torch.inference_mode()
    def generate(self, prompt: Sequence[int], most_tokens: int, temperature: float) -> list[int]:
        tokens = torch.tensor([prompt], device=device())
        output = self.network.generate(
            tokens,
            attention_mask=torch.ones_like(tokens),
            max_new_tokens=most_tokens,
            eos_token_id=self.ends,
            num_beams=1,
            stopping_criteria=[_unless_cancelled],
            **({"do_sample": True, "temperature": float(temperature)} if temperature else {"do_sample": False}),
        )
        return output[0, len(prompt) :].tolist()


def _unless_cancelled(tokens: torch.Tensor, *_: object, **__: object) -> torch.Tensor:
    progress.check()
    return tokens.new_zeros(len(tokens)).bool()


def _refuse_other_kinds(source: Location, config: dict[str, Any]) -> None:
    if config.get("model_type") in CAUSAL_TYPES and not config.get("is_encoder_decoder"):
        return
    if "auto_map" in config:
        raise ModelError(f"{source} needs code of its own to load, and such code is never run.")
    raise ModelError(
        f"{source} is of the type {config.get('model_type')}, not a chat model. "
        "A sequence-to-sequence model is added with --model."
    )


@once
def causal_model(source: Location) -> CausalModel:
    return CausalModel(source, precision())
