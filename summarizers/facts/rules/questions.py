"""A question claims nothing that could be entailed, but what it takes for granted must be in the source."""

import re
from collections.abc import Iterator

from summarizers.facts.lexicon import NEGATIONS, stems
from summarizers.facts.reading import Statement, Word
from summarizers.facts.rules.contrasts import contrary_words
from summarizers.facts.rules.numbers import changed_numbers, implied_numbers
from summarizers.facts.rules.terms import unknown_names, unknown_terms
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag
from summarizers.knowledge import Mention
from summarizers.knowledge.misspellings import respells

_QUESTION = re.compile(
    r"(?:(?:in|for|with|after|before|if|when|as|at|on|since|during) [^,.?]+, )?"
    r"(?:wh(?:at|ere|en|y|o|ich|ose)|how|is|are|was|were|am|can|could|do|does|did|should|would|will|may"
    r"|might|must|has|have)\b[^?]*\w[^?]*\?",
    re.IGNORECASE,
)
# The words of asking, which a message need not have.
_ASKING = stems(
    "what where when why who which how much long s find get help information include available latest new best "
    "treat treatment therapy cure manage prevent cause causing symptom diagnose diagnosis test prognosis risk safe "
    "normal mean effect side affect effective recommend specialize physician doctor support group research clinical "
    "trial inherit inheritance genetic hereditary pattern ingredient contain drug medication connection associate take "
    "possible use people worry done need injury disease dosage option"
)
LEAST_FOUND = 0.5  # of a question's other words


def is_question(text: str) -> bool:
    """One direct question, and no statement beside it."""
    return bool(_QUESTION.fullmatch(text.strip())) and not re.search(r"[a-z]{3}[.!] +[A-Z]", text)


def false_premises(alignment: Alignment) -> Iterator[Flag]:
    claim, source = alignment.claim, alignment.source
    typed = {word.text for statement in source.statements for word in statement.words}
    topics = [word for word in claim.words if word.content and not word.quantity]
    new = [w for w in topics if w.key not in source.keys and not respells(w.text, typed)]
    yield from changed_numbers(alignment)
    yield from implied_numbers(alignment)
    yield from contrary_words(alignment)
    for flag in (*unknown_terms(alignment), *unknown_names(alignment)):
        named = [word for word in topics if flag.span and flag.span[0] <= word.start < flag.span[1]]
        if any(word in new and (word.key not in _ASKING or len(named) == 1) for word in named):
            yield flag
    for mention in claim.mentions:
        uses = [(s, other) for s in source.statements for other in s.mentions if other.id == mention.id]
        if uses and all(_denied(*use) for use in uses) and not any(word.negated for word in claim.words):
            reason = f"The source denies “{mention.term}”."
            yield Flag("negation", reason, (mention.start, mention.end), (uses[0][0].index,))
    telling = [word for word in topics if word.key not in _ASKING]
    strange = [word for word in telling if word in new]
    if len(strange) > (1 - LEAST_FOUND) * len(telling):
        span = strange[0].start, strange[-1].end
        yield Flag("entailment", "The source does not speak of this.", span, alignment.indexes)


def _denied(statement: Statement, mention: Mention) -> bool:
    """ "No fever" and "I don't have diabetes", but not "I can't find anything on lupus"."""
    before: list[Word] = [word for word in statement.words if word.end <= mention.start]
    while before and before[-1].text in ("have", "had", "has", "got", "any", "a", "an", "take", "taking", "on"):
        before.pop()
    return bool(before) and (before[-1].text in NEGATIONS or before[-1].text.endswith(("n't", "n’t")))
