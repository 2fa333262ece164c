"""Drugs, diseases and coded names ("BRCA1") that the source lacks."""

import re
from collections.abc import Iterable, Iterator

from summarizers.facts.lexicon import BROADER, stems
from summarizers.facts.quantities import in_words
from summarizers.facts.reading import content_keys
from summarizers.facts.source import Alignment, SourceIndex
from summarizers.facts.verdict import Flag
from summarizers.knowledge import Mention
from summarizers.knowledge.spelling import term_key

# International name stems, for drugs newer than the vocabulary or misspelled by a model.
_DRUG_NAME = re.compile(
    r"[a-z]{3,}(?:mab|[ta]inib|parib|ciclib|gliflozin|gliptin|glutide|xaban|sartan|opril|olol|statin|cillin|mycin"
    r"|floxacin|cycline|azole|dipine|platin|taxel|ovir|avir|azepam|oxetine|triptan)"
)
SHORTEST_LIST = 3
_UNSPECIFIC = stems("drug disorder")
_HABITS = stems("alcohol marijuana cannabis tobacco nicotine")
_CLASS = re.compile(
    r"\banti|blocker|inhibitor|agonist|agent|medic|pill|contracept|anesthe|transfus|vaccin|laxa|sedat|suppress|nitrate"
)
_LEARNED = re.compile(r"(?:[ie]a|is|us|em?a|ena|ors)\b")  # "tinnitus", for which speakers have their own words
_CODED_NAME = re.compile(r"[a-z]+\d\w*")


def unknown_terms(alignment: Alignment) -> Iterator[Flag]:
    """A source may describe these without naming them."""
    yield from _unknown(
        alignment, (m for m in alignment.claim.mentions if m.kind != "other" and not _is_swap(m, alignment))
    )


def invented_denials(alignment: Alignment) -> Iterator[Flag]:
    """A list of denials padded with one that the source never raises. The entailment model skims such lists."""
    denied = list(dict.fromkeys(word.mention for word in alignment.claim.words if word.mention and word.negated))
    if len(denied) >= SHORTEST_LIST:
        is_spoken = alignment.source.document.genre == "dialogue"
        diseases = (mention for mention in denied if mention.kind == "disease")
        yield from _unknown(alignment, (m for m in diseases if not (is_spoken and _LEARNED.search(m.term))))


def unknown_names(alignment: Alignment) -> Iterator[Flag]:
    claim, source = alignment.claim, alignment.source
    yield from _unknown(alignment, (mention for mention in claim.mentions if _is_swap(mention, alignment)))
    for word in claim.words:
        is_name = _DRUG_NAME.fullmatch(word.text) or _CODED_NAME.fullmatch(word.text)
        if is_name and not word.mention and not word.quantity and not _is_spelled(word.key, source):
            yield Flag("term", f"The source does not mention {claim.quote(word)}.", word.span, alignment.indexes[:1])


def _is_swap(mention: Mention, alignment: Alignment) -> bool:
    """A medicine where the evidence has another, which the entailment model often takes for the same."""
    named = {other.id for other in alignment.claim.mentions}
    rivals = (other for statement in alignment.evidence[:2] for other in statement.mentions if other.id not in named)
    return _is_medicine(mention) and any(map(_is_medicine, rivals))


def _is_medicine(mention: Mention) -> bool:
    """One drug, and not a class of them or a habit."""
    name = term_key(mention.term)
    return mention.kind == "drug" and not stems(name) & (_HABITS | BROADER.keys()) and not _CLASS.search(name)


def _unknown(alignment: Alignment, mentions: Iterable[Mention]) -> Iterator[Flag]:
    for mention in mentions:
        if not _is_known(mention, alignment):
            reason = f"The source does not mention “{mention.term}”."
            yield Flag("term", reason, (mention.start, mention.end), alignment.indexes[:1])


def _is_spelled(key: str, source: SourceIndex) -> bool:
    """ "HER2" may be written "HER-2" there, and "A1c" "a one c"."""
    parts = (f"(?:{part}|{in_words(part)})" if part.isdigit() else part for part in re.findall(r"\d+|[a-z]", key))
    spaced = r"[\s-]?".join(parts)
    return key in source.keys or bool(re.search(rf"\b{spaced}(?!\d)", source.document.text, re.IGNORECASE))


def _is_known(mention: Mention, alignment: Alignment) -> bool:
    """The source has the concept, its words in one sentence ("a cyst in the kidney"), or a kind of it."""
    claim, source = alignment.claim, alignment.source
    if mention.id in source.concepts or any(s.start == mention.start and len(s.senses) > 1 for s in claim.shorthand):
        return True
    if any(words[0].start <= mention.start < words[-1].end for _, words in source.short_forms(claim)):
        return True
    keys = content_keys(word for word in alignment.claim.words if word.mention is mention)
    general = {key for key in keys if key in BROADER and _has_kind_of(key, source)}
    specific = keys - general - (_UNSPECIFIC if len(keys) > 1 else frozenset())
    if len(specific) < 2:
        return specific <= source.keys or _has_narrower(mention, source)
    holders = [set(source.sentences_with.get(key, ())) for key in specific]
    for indexes in holders:  # an answer takes up the words of its question
        indexes |= {index + 1 for index in indexes if source.statements[index].text.endswith("?")}
    return bool(set.intersection(*holders)) or _has_narrower(mention, source)


def _has_kind_of(key: str, source: SourceIndex) -> bool:
    names = source.keys | {term_key(f"{known.concept} {known.term}") for known in source.concepts.values()}
    return any(map(BROADER[key].search, names))


def _has_narrower(mention: Mention, source: SourceIndex) -> bool:
    """ "Diabetes mellitus, type 2" is a kind of "Diabetes mellitus"."""
    name = set(term_key(mention.concept).split())
    return any(name <= set(term_key(known.concept).split()) for known in source.concepts.values())
