"""The ways through a text that is longer than a model reads at once."""

from summarizers.methods.generation.strategies.one_pass import Truncate, Whole
from summarizers.methods.generation.strategies.ranked import EveryPart, Select
from summarizers.methods.generation.strategies.strategy import Reading, fits
from summarizers.methods.generation.strategies.summ_n import SummN
from summarizers.methods.generation.writer import Writer
from summarizers.methods.summary import Request

READINGS = {reading.strategy: reading for reading in (Select, EveryPart, SummN, Truncate, Whole)}


def reading_for(request: Request, writer: Writer) -> Reading:
    """By the strategy asked for; where that cannot be, by `select`, with a note that says why."""
    if request.strategy != "select" and not (writer.passage_words or request.one_line):
        reason = "This model rewrites one sentence at a time"
    elif request.strategy == "whole" and not fits(request, writer, range(len(request.document.sentences))):
        reason = "The text is longer than the model's input"
    else:
        return READINGS[request.strategy](request, writer)
    reading = Select(request, writer)
    reading.notes.append(f"{reason}, so it read selected sentences (the strategy select, not {request.strategy}).")
    return reading
