"""What the entailment model reads, in training and in use: the evidence, and the claim in the same terms."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from summarizers.facts.arithmetic import derivation
from summarizers.facts.quantities import find_quantities
from summarizers.facts.reading import Reader, Statement, content_keys
from summarizers.facts.rewriting import Rewritten
from summarizers.facts.source import Alignment
from summarizers.knowledge import ConceptFinder, Shorthand
from summarizers.text.document import Sentence, count_words

FEWEST_WORDS, MOST_WORDS = 60, 150  # for a claim in the source's words, and for one in its own
REWORDED = 0.75  # with less of its weight in the evidence, a claim is also looked for by meaning
_LONGEST_SENTENCE = 70
_LEANS_BACK = re.compile(r"(?:\w+: )?(?:it|this|these|they|that|yes|yeah|no|nope|there was no such)\b", re.IGNORECASE)
_FILLER = re.compile(r"(?:(?:okay|ok|yeah|yep|all right|alright|right|mm|hmm|um|uh|oh|ah|so|huh)\b\W*)+", re.IGNORECASE)
_OPENS, _NOT_NONE = r"(?i)(?:^|(?<=[.;] ))", r"(?!(?:no|not|none|nil|denies|tolerat\w+|s?he|the|unknown)\b)"
_PLAINER = [
    (re.compile(jargon), plain)
    for jargon, plain in {
        r"^Significant for\b": "There is",
        # The model takes what stands under these labels for somebody else's, or for over and done.
        rf"{_OPENS}(?:past (?:medical )?|medical )history: {_NOT_NONE}": "The patient has a history of ",
        rf"{_OPENS}(?:drug )?allergies: {_NOT_NONE}": "The patient is allergic to ",
        # A question, which the model takes for its answer.
        r"(?i)(?:^|(?<=[.,;:] ))rule out\b": "possible",
        r"(?i)(?<= to )rule out\b": "test for",
        r"(?<=[A-Z][A-Z\d])\+(?!\w)": "-positive",
        r"(?<=[A-Z][A-Z\d])[-−–](?=[\s,;./)]|$)": "-negative",
        r" (?=n't\b|[,.?](?: |$))|(?<=\bgon) (?=na\b)|(?<=\bwan) (?=na\b)": "",  # as transcripts space them
        r"\b(?:[Uu]m|[Uu]h|[Mm]m-hmm)\b[,.]? ?": "",
    }.items()
]


def select_premise(alignment: Alignment, scale: float = 1) -> list[int]:
    """Indexes of the source's sentences, best first. The fewer words a claim shares with them, the more are read."""
    source = alignment.source
    share = min(max((0.9 - alignment.coverage) / 0.4, 0), 1)
    budget = scale * (FEWEST_WORDS + share * (MOST_WORDS - FEWEST_WORDS))
    chosen: list[int] = []
    for index in _by_promise(alignment, alignment.coverage < REWORDED and source.words > budget, scale > 1):
        if 0 <= index < len(source.sentences) and index not in chosen and not _is_filler(source.sentences, index):
            words = min(source.sentences[index].words, _LONGEST_SENTENCE)
            if words <= budget or index in alignment.indexes[:3]:
                chosen.append(index)
                budget -= words
            if budget < 4:
                break
    return chosen


def _is_filler(sentences: Sequence[Sentence], index: int) -> bool:
    """ "Okay." says nothing, unless it answers a question."""
    is_answer = sentences[index - 1].text.endswith("?")
    return bool(_FILLER.fullmatch(sentences[index].text)) and not is_answer


def _by_promise(alignment: Alignment, by_meaning: bool, widely: bool) -> Iterator[int]:
    statements = alignment.source.statements
    similar = alignment.source.closest_in_meaning(alignment, 16 if widely else 6) if by_meaning else []
    rivals = [
        statement.index for statement in alignment.candidates[: 12 if widely else 4]
    ]  # a later line may correct an earlier one
    best = [*alignment.indexes[:2], *similar[:2], *alignment.indexes[2:], *rivals[:3], *similar[2:4]]
    for index in best:
        yield index
        if statements[index].text.endswith("?"):
            yield index + 1
        elif _LEANS_BACK.match(statements[index].text):
            yield index - 1
    centres = list(dict.fromkeys(best))[:2] or [0]
    yield from (index + side for index in centres for side in (1, -1, 0))
    yield from (index for pair in zip_longest(similar[4:], rivals[3:], fillvalue=-1) for index in pair)
    reach = len(statements) if alignment.source.words <= MOST_WORDS else 3
    yield from (index + step * side for step in range(2, reach + 1) for index in centres for side in (1, -1))


def model_input(alignment: Alignment, indexes: Sequence[int]) -> tuple[str, str]:
    """The premise and the claim. The model is spared shorthand, brand names and arithmetic."""
    source, claim = alignment.source, alignment.claim
    statements = [source.statements[index] for index in sorted(indexes, key=lambda i: source.sentences[i].start)]
    spelt = set().union(*(content_keys(statement.words) for statement in statements))
    stated = [quantity for statement in statements for _, quantity in statement.numbers]
    new = [q for _, q in claim.numbers if not q.loose and not any(q.same_value(s) and q.same_unit(s) for s in stated)]
    derived = [found for quantity in new if (found := derivation(alignment, quantity))]
    parts, heading, context = [], "", ""
    for statement in statements:
        sentence = source.sentences[statement.index]
        text = _spelt_out(statement, [claim], source.reader, spelt)
        if sentence.context and sentence.context == context:
            text = text.partition(": ")[2] or text
        above = sentence.headings[-1] if sentence.headings else ""
        if above and above != heading and not sentence.context and not sentence.text.startswith(above):
            text = f"{above}: {text}"
        heading, context = above, sentence.context
        parts.append(text if text.rstrip('"”').endswith((".", "?", "!", ";", ":")) else f"{text}.")
        parts += [f"So {found.working}." for found in derived if found.sentence == statement.index]
    premise = " ".join(parts)
    for form, words in source.short_forms(claim):
        if place := re.search(rf"\b{form}\b", premise):
            premise = f"{premise[: place.end()]} ({claim.text[words[0].start : words[-1].end]}){premise[place.end() :]}"
    hypothesis = _spelt_out(claim, statements, source.reader, content_keys(claim.words)).strip()
    hypothesis = _in_terms_of(premise, hypothesis, source.reader.finder)
    return _plainer(premise), _plainer(hypothesis)


def _spelt_out(statement: Statement, others: Sequence[Statement], reader: Reader, spelt: set[str]) -> str:
    """Shorthand stays where the other side uses it too. Of an overlong source sentence, only the likeliest part."""
    shared = {short.text.lower() for other in others for short in other.shorthand}
    start, end = _window(statement, others[0], _LONGEST_SENTENCE) if statement.index >= 0 else (0, len(statement.text))
    senses = {
        (short.start - start, short.end - start): sense
        for short in statement.shorthand
        if start <= short.start and short.end <= end and short.text.lower() not in shared
        if (sense := _sense(short, others, reader, spelt))
    }
    return Rewritten(statement.text[start:end], senses).text


def _sense(short: Shorthand, others: Sequence[Statement], reader: Reader, spelt: set[str]) -> str | None:
    """Its only sense, or the one that the other side speaks of. Words `spelt` on its own side call up no rare sense."""
    if len(short.senses) == 1:
        return short.senses[0]
    keys = set().union(*(content_keys(other.words) for other in others))
    units = {(q.dimension, q.size) for other in others for _, q in other.numbers if q.dimension}

    def fit(sense: str) -> float:
        read = reader.sense(sense)
        words = [word for word in read.words if word.content]
        if not words or sense.lower() == short.text.lower():
            return 0
        cues = keys if sense == short.senses[0] else keys - spelt
        is_head = words[-1].key in cues or any((q.dimension, q.size) in units for _, q in read.numbers)
        return sum(word.key in cues for word in words) / len(words) + 0.5 * is_head

    best = max(short.senses, key=fit)
    return best if fit(best) >= 0.5 else None


def excerpt(statement: Statement, claim: Statement, longest: int) -> str:
    """The sentence, or the stretch of a longer one that shares most with the claim."""
    is_short = count_words(statement.text) <= longest  # as typed: `words` has its shorthand spelt out
    return statement.text if is_short else statement.text[slice(*_window(statement, claim, longest))]


def _window(statement: Statement, claim: Statement, longest: int) -> tuple[int, int]:
    words = statement.words
    if len(words) <= longest:
        return 0, len(statement.text)
    windows = (words[start : start + longest] for start in range(0, len(words), 10))
    best = max(windows, key=lambda window: len(claim.keys & content_keys(window)))
    return best[0].start if best[0].position else 0, best[-1].end


def _in_terms_of(premise: str, claim: str, finder: ConceptFinder) -> str:
    """The claim with the premise's own words for its concepts and amounts."""
    found, named, amounts = {}, finder.find(premise), find_quantities(premise)
    mentions = finder.find(claim)
    for mention in mentions:
        terms = [other.term for other in named if other.id == mention.id]
        if terms and not all(word in premise.lower() for word in mention.term.lower().split()):
            found[mention.start, mention.end] = terms[0]
    for quantity in find_quantities(claim):
        same = [other for other in amounts if quantity.same_amount(other) and not premise[other.end - 1].isdigit()]
        is_free = not any(mention.start < quantity.end and quantity.start < mention.end for mention in mentions)
        if same and is_free and not claim[quantity.end - 1].isdigit() and all(o.value != quantity.value for o in same):
            found[quantity.start, quantity.end] = premise[same[0].start : same[0].end]
    return Rewritten(claim, found).text


def _plainer(text: str) -> str:
    for jargon, plain in _PLAINER:
        text = jargon.sub(plain, text)
    return text
