"""A sentence as the rules see it: words with one key for each meaning, in clauses, negated or not."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import takewhile

from summarizers.facts import lexicon
from summarizers.facts.quantities import Quantity, find_quantities
from summarizers.facts.rewriting import Rewritten
from summarizers.facts.verdict import Span
from summarizers.knowledge import ConceptFinder, Mention, Shorthand, find_shorthand
from summarizers.knowledge.spelling import GREEK, WORD

_TOKEN = re.compile(
    rf"[^\W\d_]*n['’]t\b|{WORD.pattern}|[,;:()]|(?<=[A-Z\dh])(?<!\b\d)(?:\+(?!\w)|[-−–](?=[\s,;./)]|$))"
)
_NEGATIVE_WORDS = {
    "afebrile": "fever", "apyrexial": "fever", "painless": "pain", "asymptomatic": "symptom", "unchanged": "change",
    "undetectable": "detectable", "nonsignificant": "significant", "insignificant": "significant",
    "nonsmoker": "smoker", "nontender": "tender", "uncomplicated": "complication", "unaffected": "affected",
}  # fmt: skip
_NOT_A_NEGATION = re.compile(
    r"not (?:only|surprisingly|shown\))|(?:no|not) (?:more|less|fewer) than|(?:with|whether) or (?:without|not)"
)
_STILL_POSSIBLE = re.compile(
    r"(?:not|n't) (?:be |been )?(?:\w+ly )?(?:exclude|rule)|\b(?:to )?rule out|never confirmed"
)
_TWO_WORD_NEGATIONS = {("negative", "for"), ("free", "of"), ("free", "from")}
_NEW_THOUGHT = lexicon.spelled("so i you we okay")
_NEGATION_REACH = 12  # words; unpunctuated speech has nothing else to end it


@dataclass
class Word:
    start: int
    end: int
    text: str  # lower case
    key: str
    content: bool
    quantity: Quantity | None = None
    mention: Mention | None = None
    position: int = 0
    clause: int = 0  # parted by "but", "which", a semicolon, or "and" before a new subject and verb
    phrase: int = 0  # parted by these, and by any comma, "and" or "than" outside brackets
    bracketed: bool = False
    negated: bool = False

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def is_verb(self) -> bool:
        """A guess, from the word alone."""
        inflected = self.text.endswith("ed") and len(self.text) > 4 and self.text != "aged"
        return not self.mention and (self.text in lexicon.AUXILIARIES or inflected or self.key in lexicon.VERBS)


def content_keys(words: Iterable[Word]) -> set[str]:
    return {word.key for word in words if word.content}


def topic_keys(words: Iterable[Word]) -> set[str]:
    """Content that can tell one thing from another: no numbers, and no "patient" or "group"."""
    return {word.key for word in words if word.content and not word.quantity} - lexicon.GENERIC


@dataclass(eq=False)
class Statement:
    text: str
    words: list[Word]
    mentions: list[Mention]
    index: int = -1  # in the source's sentences; -1 for a claim
    shorthand: list[Shorthand] = field(default_factory=list)  # what has one sense is in `words`, spelt out
    spelt: str = ""  # the text with that shorthand spelt out
    senses: list["Statement"] = field(default_factory=list)  # all that the other shorthand may mean

    @cached_property
    def keys(self) -> set[str]:
        """The content words, and each number with a unit once more as an amount: "2 days" meets "48 hours"."""
        amounts = {f"#{q.value * q.size:.4g} {q.dimension}" for _, q in self.numbers if q.dimension}
        return content_keys(self.words).union(amounts, *(sense.keys for sense in self.senses))

    @cached_property
    def numbers(self) -> list[tuple[Word, Quantity]]:
        return [(word, word.quantity) for word in self.words if word.quantity]

    @cached_property
    def clauses(self) -> list[list[Word]]:
        clauses: dict[int, list[Word]] = {}
        for word in self.words:
            clauses.setdefault(word.clause, []).append(word)
        return list(clauses.values())

    def clause_of(self, word: Word) -> list[Word]:
        return [other for other in self.words if other.clause == word.clause]

    def phrase_of(self, word: Word) -> list[Word]:
        return [other for other in self.words if other.phrase == word.phrase]

    def quote(self, *words: Word) -> str:
        return f"“{self.text[words[0].start : words[-1].end]}”"

    def leaves_open(self, clause: list[Word]) -> bool:
        """Whether the clause says "cannot be excluded" or the like: a doubt, and no denial."""
        return bool(_STILL_POSSIBLE.search(self.text[clause[0].start : clause[-1].end].lower()))


class Reader:
    """Reads one document and the claims about it. Every name of a concept gets the keys of the first one read."""

    def __init__(self, finder: ConceptFinder) -> None:
        self.finder = finder
        self._stem = cache(lexicon.stem)
        self._names: dict[str, str] = {}
        self.sense = cache(self._read_plain)

    def read(self, text: str, index: int = -1) -> Statement:
        """Shorthand is read as its sense, but keeps its place in the text. The document's own definitions win."""
        shorthand = [short for short in find_shorthand(text) if short.text not in self.finder.abbreviations]
        spelt = Rewritten(text, {(s.start, s.end): s.senses[0] for s in shorthand if len(s.senses) == 1})
        plain = self._read_plain(spelt.text, remember=index >= 0)
        mentions = {}
        for mention in plain.mentions:
            start, end = spelt.origin(mention.start, mention.end)
            mentions[mention] = replace(mention, start=start, end=end, term=text[start:end])
        for word in plain.words:
            word.start, word.end = spelt.origin(*word.span)
            word.mention = word.mention and mentions[word.mention]
        senses = [self.sense(sense) for short in shorthand if len(short.senses) > 1 for sense in short.senses]
        return Statement(text, plain.words, list(mentions.values()), index, shorthand, spelt.text, senses)

    def _read_plain(self, text: str, remember: bool = False) -> Statement:
        mentions = self.finder.find(text)
        statement = Statement(text, _divide(list(self._words(text, mentions, remember))), mentions)
        for clause in statement.clauses:
            if not statement.leaves_open(clause):
                _mark_negation(text, clause)
        return statement

    def _words(self, text: str, mentions: list[Mention], remember: bool) -> Iterator[Word]:
        position = 0
        for mention in mentions:
            yield from self._plain_words(text, position, mention.start)
            name = self._name(mention, remember)
            for word in self._plain_words(name, 0, len(name)):
                if name == mention.term:
                    word.start, word.end = word.start + mention.start, word.end + mention.start
                else:
                    word.start, word.end = mention.start, mention.end
                word.mention, word.quantity = mention, word.quantity if name == mention.term else None
                yield word
            position = mention.end
        yield from self._plain_words(text, position, len(text))

    def _name(self, mention: Mention, remember: bool) -> str:
        written = self.finder.abbreviations.get(mention.term, mention.term)
        name = self._names.setdefault(mention.id, written) if remember else self._names.get(mention.id, written)
        # Vocabularies file "left heart failure" and "right heart failure" under one concept.
        return name if _qualifiers(name) == _qualifiers(written) else written

    def _plain_words(self, text: str, start: int, end: int) -> Iterator[Word]:
        position = start
        for quantity in find_quantities(text[start:end]):
            first, last = start + quantity.start, start + quantity.end
            yield from self._tokens(text, position, first)
            written = text[first:last].lower()
            key = self._stem(written) if quantity.loose and not quantity.dimension else f"#{abs(quantity.value):g}"
            yield Word(first, last, written, key, written not in lexicon.FUNCTION_WORDS, quantity)
            position = last
        yield from self._tokens(text, position, end)

    def _tokens(self, text: str, start: int, end: int) -> Iterator[Word]:
        for token in _TOKEN.finditer(text, start, min(end + 1, len(text))):  # a sign needs the character after it
            if token.start() >= end:
                break
            written = token[0].lower()
            if written in "+-−–":
                written = "positive" if written == "+" else "negative"
            elif written.endswith(("n't", "n’t")):
                written = "not"
            key = self._stem(_NEGATIVE_WORDS.get(written, written))
            is_contracted = text[token.start() - 1 : token.start()] in ("'", "’") and len(written) < 3  # I've
            is_function = written.removesuffix("'s") in lexicon.FUNCTION_WORDS or is_contracted
            content = written[0].isalnum() and not is_function
            yield Word(*token.span(), GREEK.get(written, written), key, content, negated=written in _NEGATIVE_WORDS)


def _qualifiers(name: str) -> set[str]:
    words = (GREEK.get(word, word) for word in WORD.findall(name.lower()))
    return {word for word in words if word in ("left", "right") or word in GREEK.values()}


def _divide(tokens: list[Word]) -> list[Word]:
    """Number the clauses and phrases, and drop the punctuation."""
    words: list[Word] = []
    clause = phrase = depth = 0
    has_verb = relative = False
    for index, token in enumerate(tokens):
        if token.text in "()":
            depth = max(depth + (1 if token.text == "(" else -1), 0)
            continue
        if not depth and not token.mention:
            opens = token.text in lexicon.RELATIVES - {"that"} or token.text in lexicon.CONJUNCTIONS
            joins = token.text in ("and", ",") and has_verb and _starts_clause(tokens[index + 1 : index + 9])
            if opens or joins or token.text == ";" or (relative and has_verb and token.text == ","):
                clause, phrase, has_verb, relative = clause + 1, phrase + 1, False, token.text in lexicon.RELATIVES
            elif token.text in ("and", "or", ",") or token.text in lexicon.PIVOTS:
                phrase += 1
            has_verb = has_verb or token.is_verb
        if token.text not in ",;:":
            token.position, token.clause, token.phrase, token.bracketed = len(words), clause, phrase, depth > 0
            words.append(token)
    return words


def _starts_clause(following: list[Word]) -> bool:
    for token in following:
        if token.text in (",", ";", "and", "or", "(") or token.text in lexicon.RELATIVES:
            return False
        if token.is_verb:
            return True
    return False


def _mark_negation(text: str, clause: list[Word]) -> None:
    for index, word in enumerate(clause):
        if word.mention or _NOT_A_NEGATION.search(text[max(word.start - 11, 0) : word.end + 11].lower()):
            continue
        before, after = clause[:index], clause[index + 1 :]
        next_word = after[0].text if after else ""
        if word.text == "non":
            scope = after[:1]
        elif word.text in lexicon.NEGATIONS or (word.text, next_word) in _TWO_WORD_NEGATIONS:
            is_idle = word.text in ("failed", "fails") and next_word != "to"
            reach = takewhile(lambda other: other.text not in _NEW_THOUGHT, after[:_NEGATION_REACH])
            scope = [] if is_idle else list(reach)
        elif word.text == "free":
            scope = before[-1:] if text[word.start - 1 : word.start] == "-" and next_word != "survival" else []
        elif word.text in lexicon.NEGATIONS_AFTER:
            scope = [*before[-_NEGATION_REACH:], word] if before and before[-1].is_verb else [word, *after[:4]]
        else:
            continue
        for other in scope:
            other.negated = other.negated or other.bracketed == word.bracketed
