"""Text to and from T5's tokens, the same in training and in use."""

from dataclasses import dataclass

from tokenizers import Tokenizer

from summarizers.methods.generation.unknown_chars import Alphabet, Spelling
from summarizers.models.t5 import END, checkpoint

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


class Prompter:
    def __init__(self, base: str) -> None:
        self.tokenizer = Tokenizer.from_file(str(checkpoint(base).folder() / "tokenizer.json"))
        self.tokenizer.encode_special_tokens = True  # a user's "</s>" is text
        self.tokenizer.model._resize_cache(0)  # it would keep users' words for the life of the process
        self.unwritable = [token for token in self.tokenizer.get_added_tokens_decoder() if token != END]
        self._alphabet = Alphabet(self.tokenizer)

    def prompt(self, kind: str, text: str) -> Prompt:
        # T5 spells capitals nearly letter by letter, and reads them badly.
        shouted = sum(map(str.isupper, text)) > max(sum(map(str.islower, text)), 30)
        spelling = self._alphabet.spell(text.lower() if shouted else text)
        return Prompt(self.tokenizer.encode(f"{INSTRUCTIONS[kind]} {spelling.text}").ids, spelling)

    def target(self, text: str) -> list[int]:
        return self.tokenizer.encode(self._alphabet.spell(text).text).ids
