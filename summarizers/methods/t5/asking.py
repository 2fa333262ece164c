"""A patient's message or a consultation -> its chief complaint as one question."""

import re
import sys
from dataclasses import replace

from summarizers.facts.review import Reviewer
from summarizers.knowledge.misspellings import corrected
from summarizers.methods.generation.grounding import quote
from summarizers.methods.generation.writer import Draft
from summarizers.methods.summary import Request, Statement, Summary
from summarizers.methods.t5.beams import TunedT5
from summarizers.methods.t5.message import complaint_first, message_of
from summarizers.methods.t5.reranking import rerank
from summarizers.text.document import count_words
from summarizers.text.tracing import trace

BEAMS = 8
_WORD = re.compile(r"\b[A-Za-z]+\b")


def ask(request: Request, model: TunedT5) -> Summary:
    document, reviewer = request.document, request.shared(Reviewer)
    read, typed = message_of(document, reviewer.finder)
    corrections = {word: name for word in dict.fromkeys(_WORD.findall(typed)) if (name := corrected(word))}
    message = _WORD.sub(lambda word: corrections.get(word[0], word[0]), typed)
    drafts = model.drafts(model.prompter.prompt("question", message), BEAMS)

    def stated(draft: Draft) -> Statement:
        return Statement(draft.text, trace(draft.text, document, read) or read[:1], passage=read, pieces=draft.pieces)

    def own_words() -> Statement:
        return quote(request, complaint_first(document, reviewer.finder)[0])

    most_words = request.words if request.words < request.ceiling else sys.maxsize
    ranked = [stated(draft) for draft in rerank(drafts, message, reviewer.finder, most_words)]
    raw = final = ranked[0] if ranked else own_words()
    if request.repair and not reviewer.verdicts([raw.text])[0].supported:
        passing = (statement for statement in ranked if reviewer.verdicts([statement.text])[0].supported)
        final = replace(next(passing, None) or own_words(), replaces=raw.text)

    whole = len(read) == len(document.sentences)
    notes = [f"Read “{word}” as “{name}”." for word, name in corrections.items() if name in final.text.lower()]
    notes += ["It read only the sentences that seem to state the complaint."] * (not whole)
    return Summary(
        (final,),
        share_read=sum(count_words(document.sentences[index].text) for index in read) / document.words,
        raw=(raw,) if request.repair else None,
        note=" ".join(notes),
        read=read,
    )
