"""Text to and from T5's tokens, the same in training and in use."""

from dataclasses import dataclass

from summarizers.methods.generation.unknown_chars import Spelling, StandIns
from summarizers.models.hub import Pretrained
from summarizers.models.t5 import END
from summarizers.models.tokenizer import load_tokenizer

INSTRUCTIONS = {
    "question": "Sum up what the patient wants to know in one short question:",
    "title": "Write a title for this medical text:",
    "gap": "Write the sentence that belongs at [MASK]:",
}
LONGEST_INPUT, LONGEST_OUTPUT = 1024, 72  # tokens


@dataclass(frozen=True)
class Prompt:
    tokens: list[int]
    spelling: Spelling

    @property
    def fits(self) -> bool:
        return len(self.tokens) <= LONGEST_INPUT


class Prompter:
    def __init__(self, base: str) -> None:
        self.tokenizer = load_tokenizer(Pretrained(base).folder())
        self.unwritable = [token for token in self.tokenizer.get_added_tokens_decoder() if token != END]

    def prompt(self, kind: str, text: str) -> Prompt:
        # T5 spells capitals nearly letter by letter, and reads them badly.
        shouted = sum(map(str.isupper, text)) > max(sum(map(str.islower, text)), 30)
        spelling = StandIns(self.tokenizer).spell(text.lower() if shouted else text)
        return Prompt(self.tokenizer.encode(f"{INSTRUCTIONS[kind]} {spelling.text}").ids, spelling)

    def target(self, text: str) -> list[int]:
        return self.tokenizer.encode(StandIns(self.tokenizer).spell(text).text).ids
