"""The one table of strategies: the ways through a text that is longer than a model reads at once."""

from summarizers.methods.analysis import Analysis
from summarizers.methods.generation.strategies.one_pass import Truncate, Whole
from summarizers.methods.generation.strategies.ranked import EveryPart, Select
from summarizers.methods.generation.strategies.strategy import Strategy, fits
from summarizers.methods.generation.strategies.summ_n import SummN
from summarizers.methods.generation.writer import Writer
from summarizers.methods.summary import Request

STRATEGIES = {strategy.name: strategy for strategy in (Select, EveryPart, SummN, Truncate, Whole)}


def strategy_for(request: Request, analysis: Analysis, writer: Writer) -> Strategy:
    """The one asked for; where that cannot be, `select`, with a note that says why."""
    if request.strategy != "select" and not (writer.passage_words or request.one_line):
        reason = "This model rewrites one sentence at a time"
    elif request.strategy == "whole" and not fits(request, writer, range(len(request.document.sentences))):
        reason = "The text is longer than the model's input"
    else:
        return STRATEGIES[request.strategy](request, analysis, writer)
    select = Select(request, analysis, writer)
    select.notes.append(f"{reason}, so it read selected sentences (the strategy select, not {request.strategy}).")
    return select
