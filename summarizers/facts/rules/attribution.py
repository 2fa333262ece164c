"""Numbers, terms and predicates that the source has, but says of something else."""

from collections.abc import Iterator
from itertools import takewhile
from operator import itemgetter

from summarizers.facts.lexicon import AUXILIARIES, RELATIVES, stems
from summarizers.facts.reading import Statement, Word, content_keys, topic_keys
from summarizers.facts.rules.context import fit
from summarizers.facts.rules.pairs import paired_numbers, side_by_side
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag

# As a subject, these stand for something named earlier, as a pronoun does.
_STAND_INS = stems(
    """appearance finding feature symptom tumor lesion mass drug treatment therapy procedure operation examination
    condition investigator author researcher"""
)
_ARTICLES = ("a", "an", "the", "his", "her", "their")


def misplaced_numbers(alignment: Alignment) -> Iterator[Flag]:
    claim = alignment.claim
    for word, quantity in claim.numbers:
        if quantity.loose or word.mention or word.bracketed:
            continue
        places = [
            (statement, other)
            for statement in dict.fromkeys(alignment.evidence + alignment.candidates)
            for other, stated in statement.numbers
            if quantity.same_value(stated) and quantity.same_unit(stated)
        ]
        if not places:
            continue
        statement, place = max(places, key=lambda found: fit(claim, word, *found))
        if rival := _rival_beside(claim, word, statement, place) or _rival_elsewhere(alignment, word, statement, place):
            holder, other = rival
            reason = f"{claim.quote(word)} belongs to something else"
            # A count is no stand-in for a percentage.
            alike = other.quantity and other.quantity.dimension == quantity.dimension
            reason = (
                f"For this the source gives {holder.quote(other)}; {reason}." if alike else f"In the source, {reason}."
            )
            yield Flag("attribution", reason, word.span, tuple(dict.fromkeys((holder.index, statement.index))))


def _rival_beside(claim: Statement, word: Word, statement: Statement, place: Word) -> tuple[Statement, Word] | None:
    """Another number of the same sentence, whose label the claim gives to this one."""
    labels = [one.label for one, _ in paired_numbers(claim) if one.word is word]
    stated = [(one, other) for one, other in paired_numbers(statement) if one.word is place]
    for one, other in stated:
        has_both = other.word.key in claim.keys
        said = set().union(*labels) if has_both else topic_keys(claim.clause_of(word))
        if said & other.label and not said & one.label:
            return statement, other.word
    return None


def _rival_elsewhere(
    alignment: Alignment, word: Word, statement: Statement, place: Word
) -> tuple[Statement, Word] | None:
    """A number of the same kind in a sentence that fits the claim's words in every way that this one's does."""
    claim = alignment.claim
    said = topic_keys(claim.clause_of(word))
    to_beat = max(fit(claim, word, statement, place) + 0.1, 0.5 if word.quantity and word.quantity.dimension else 1.3)
    for holder in alignment.candidates[:3]:
        gained, lost = said & holder.keys - statement.keys, said & statement.keys - holder.keys
        if len(gained) <= 2 * len(lost) or word.key in holder.keys:
            continue
        for other, quantity in holder.numbers:
            alike = word.quantity and quantity.dimension == word.quantity.dimension and not quantity.loose
            is_free = other.key not in claim.keys and not other.mention and not other.bracketed
            if alike and is_free and fit(claim, word, holder, other) > to_beat:
                return holder, other
    return None


def misplaced_terms(alignment: Alignment) -> Iterator[Flag]:
    """A drug or disease in the place of another one."""
    claim = alignment.claim
    named = {mention.id for mention in claim.mentions}
    for word in claim.words:
        if not word.mention or word.mention.kind == "other":
            continue
        own = [
            (statement, other)
            for statement in dict.fromkeys(alignment.evidence + alignment.candidates)
            for other in statement.words
            if other.key == word.key
        ]
        rivals = [
            (statement, other)
            for statement in side_by_side(alignment) or alignment.evidence[:2]
            for other in statement.words
            if other.mention and other.mention.kind == word.mention.kind and other.mention.id not in named
            if other.key not in claim.keys and not _listed_with(statement, other, word.key)
        ]
        if not own or not rivals:
            continue
        # Neighbours in a list of drugs say nothing about a drug's place.
        listed = {other.key for other in claim.words if other.mention and other.mention.kind == word.mention.kind}
        best, statement, rival = max(
            ((fit(claim, word, *found, listed), *found) for found in rivals), key=itemgetter(0)
        )
        if rival.mention and best > max(fit(claim, word, *found, listed) for found in own) + 0.8:
            reason = f"The source says this of “{rival.mention.term}”, not of “{word.mention.term}”."
            yield Flag("attribution", reason, (word.mention.start, word.mention.end), (statement.index,))


def _listed_with(statement: Statement, word: Word, key: str) -> bool:
    """Whether the key is in the word's own phrase, or in one that has nothing to say but its name."""
    for other in statement.clause_of(word):
        if other.key == key:
            later = statement.phrase_of(max(word, other, key=lambda w: w.position))
            if other.phrase == word.phrase or len({w.mention.kind for w in later if w.mention}) < 2:
                return True
    return False


def misplaced_predicates(alignment: Alignment) -> Iterator[Flag]:
    """A splice: the claim takes a verb and what follows from one clause, and its subject from another."""
    claim = alignment.claim
    known = set().union(*(statement.keys for statement in alignment.evidence))
    for statement in side_by_side(alignment) or alignment.evidence:
        for clause in statement.clauses:
            subject, predicate = _subject_and_predicate(statement, clause)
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
