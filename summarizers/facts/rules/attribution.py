"""A predicate that the source has, but says of something else."""

from collections.abc import Iterator
from itertools import takewhile

from summarizers.facts.lexicon import AUXILIARIES, RELATIVES, stems
from summarizers.facts.reading import Statement, Word, content_keys, topic_keys
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag

# As a subject, these stand for something named earlier, as a pronoun does.
_STAND_INS = stems(
    """appearance finding feature symptom tumor lesion mass drug treatment therapy procedure operation examination
    condition investigator author researcher outcome endpoint primary secondary main intervention program programme
    proportion rate product device"""
)
_ARTICLES = ("a", "an", "the", "his", "her", "their")


def misplaced_predicates(alignment: Alignment) -> Iterator[Flag]:
    """A splice: the claim takes a verb and what follows from one clause, and its subject from another."""
    claim = alignment.claim
    known = set().union(*(statement.keys for statement in alignment.evidence))
    for statement in alignment.evidence:
        if statement.shorthand:  # jottings have no grammar to go by
            continue
        own = alignment.source.own_start(statement)
        for clause in statement.clauses:
            subject, predicate = _subject_and_predicate(statement, [word for word in clause if word.start >= own])
            taken = _copied(predicate, claim)
            if not subject or not taken or subject & claim.keys:
                continue
            if _word_before(claim, taken[0]) == _word_before(statement, predicate[0]):
                continue
            keys = content_keys(taken)
            claimed = topic_keys(claim.words[: taken[0].position]) - content_keys(clause)
            if not claimed or 2 * len(claimed & known) <= len(claimed):
                continue  # the subject is in other words
            elsewhere = (other for found in alignment.candidates for other in found.clauses if other is not clause)
            if not any(keys <= content_keys(other) for other in elsewhere):
                reason = f"The source says {claim.quote(*taken)} of something else."
                yield Flag("attribution", reason, (taken[0].start, taken[-1].end), (statement.index,))


def _word_before(statement: Statement, word: Word) -> list[str]:
    return [other.key for other in statement.words[: word.position] if other.content and not other.bracketed][-1:]


def _subject_and_predicate(statement: Statement, clause: list[Word]) -> tuple[set[str], list[Word]]:
    # After an article, "sprained" is an adjective.
    verbs = (i for i, word in enumerate(clause) if i and word.is_verb and clause[i - 1].text not in _ARTICLES)
    verb = next((index for index in verbs if not clause[index].bracketed), None)
    if verb is None:
        return set(), []
    subject = clause[:verb]
    if clause[0].text in RELATIVES or (clause[0].text == "and" and not subject[1:]):
        earlier = statement.words[: clause[0].position]
        if clause[0].text == "and":  # the subject is the sentence's own
            return _subject_and_predicate(statement, statement.clauses[0])[0] if earlier else set(), clause[verb:]
        subject = [word for word in earlier if word.content and not word.bracketed][-2:]
    if any(word.text in ("he", "she", "they", "we", "it", "this", "there", "i", "you") for word in subject):
        return set(), []
    return topic_keys(subject) - _STAND_INS, clause[verb:]


def _copied(predicate: list[Word], claim: Statement) -> list[Word]:
    """The claim's words that repeat how the predicate starts, if they are enough to be a copy."""
    wanted = [word.key for word in predicate if word.content]
    content = [word for word in claim.words if word.content]
    for start in range(len(content)):
        run = [
            word
            for word, _ in takewhile(lambda pair: pair[0].key == pair[1], zip(content[start:], wanted, strict=False))
        ]
        if len(run) >= 2 and topic_keys(run):
            before = claim.words[run[0].position - 1].text if run[0].position else ""
            if run[0].is_verb or before in AUXILIARIES:
                return run
    return []
