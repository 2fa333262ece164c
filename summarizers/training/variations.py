"""The same message as another patient might type it: with slips, a greeting, no capitals or no subject line."""

import random
import re

GREETINGS = ("Hi,", "Hello doctor,", "Dear Sir or Madam,", "Good morning. Sorry to trouble you.", "hey there")
FAREWELLS = ("Thanks", "Thank you for your time.", "Please help!!", "Kind regards", "Sent from my phone")
SLIP_SHARE = 0.06  # of words of five letters or more
_SUBJECT_LINE = re.compile(r"\ASUBJECT:(.*?)MESSAGE:|\bMESSAGE:", re.DOTALL)
_LONG_WORD = re.compile(r"[a-z]{5,}")


def varied(message: str, question: str, rng: random.Random) -> str:
    def unlabelled(match: re.Match[str]) -> str:
        """The subject stays if the question needs a word that only it has."""
        subject, rest = match[1] or "", message[match.end() :].lower()
        needed = any(word in subject.lower() and word not in rest for word in _LONG_WORD.findall(question.lower()))
        return f"{subject.strip()}." if needed else ""

    text = _SUBJECT_LINE.sub(unlabelled, message)
    if rng.random() < 0.5:
        text = _LONG_WORD.sub(lambda word: _slip(word[0], rng) if rng.random() < SLIP_SHARE else word[0], text)
    if rng.random() < 0.3:
        text = f"{rng.choice(GREETINGS)} {text} {rng.choice(FAREWELLS)}"
    return re.sub(r"[?,]", "", text.lower()) if rng.random() < 0.2 else text


def _slip(word: str, rng: random.Random) -> str:
    at = rng.randrange(1, len(word) - 1)
    here, after = word[at], word[at + 1]
    return word[:at] + rng.choice((after, after + here, here + here + after)) + word[at + 2 :]
