"""Whose turn it is. A lane runs one piece of work at a time, and shares its time among several lines.

Within a line the earliest goes first and runs to its end: if thirty took turns, all thirty would finish last. Work that
outlasts its line's allowance moves to the lane's line for long work, where it does take turns. Only the first of each
line is ever stopped in the middle of a batch, which bounds the memory that waiting work holds.
"""

from bisect import insort
from collections import defaultdict
from dataclasses import dataclass, field

from summarizers.progress import Effort

SLICE = 0.2  # seconds of a line's work before its lane looks at the other lines


@dataclass(eq=False)
class Ticket:
    number: int
    used: dict["Line", float] = field(default_factory=lambda: defaultdict(float))
    line: "Line | None" = None

    @property
    def place(self) -> int:
        """How many are ahead of it."""
        return self.line.tickets.index(self) if self.line else 0


@dataclass(eq=False)
class Line:
    weight: int  # its share of the lane, against the other lines that have work
    allowance: float  # seconds for one ticket
    tickets: list[Ticket] = field(default_factory=list)
    served: float = 0.0  # seconds, over its weight


class Lane:
    def __init__(self, lines: dict[Effort, Line], long: Line) -> None:
        self.lines, self._long = lines, long
        self.running: Ticket | None = None
        self._slice = self._now = 0.0

    def join(self, ticket: Ticket, effort: Effort) -> None:
        line = self.lines[effort]
        self._enter(ticket, self._long if ticket.used[line] >= line.allowance else line)
        self._choose()

    def leave(self, ticket: Ticket) -> None:
        self._remove(ticket)
        self._choose()

    def charge(self, seconds: float, between_batches: bool) -> None:
        """The running ticket has worked for this long, and may now be stopped."""
        ticket = self.running
        assert ticket and (line := ticket.line)
        ticket.used[line] += seconds
        line.served += seconds / line.weight
        self._slice += seconds
        if between_batches and ticket.used[line] >= line.allowance:
            self._remove(ticket)
            ticket.used[self._long] = 0
            self._enter(ticket, self._long)
        elif self._slice >= SLICE:
            self.running = None
        self._choose()

    def _enter(self, ticket: Ticket, line: Line) -> None:
        line.served = max(line.served, self._now)  # an idle line saves nothing up
        if line is self._long:
            line.tickets.append(ticket)
        else:
            insort(line.tickets, ticket, lo=min(len(line.tickets), 1), key=lambda each: each.number)
        ticket.line = line

    def _remove(self, ticket: Ticket) -> None:
        assert ticket.line
        ticket.line.tickets.remove(ticket)
        ticket.line = None
        if self.running is ticket:
            self.running = None

    def _choose(self) -> None:
        waiting = [line for line in (*self.lines.values(), self._long) if line.tickets]
        if waiting and not self.running:
            line = min(waiting, key=lambda each: each.served)
            self.running, self._slice, self._now = line.tickets[0], 0.0, line.served


def lanes() -> dict[Effort, Lane]:
    """Models get one lane, because one already fills the cores. Work without a model never waits for them."""
    slow = Line(weight=1, allowance=8)
    both = (
        Lane({"plain": Line(weight=12, allowance=0.5), "scoring": Line(weight=3, allowance=1.5)}, Line(1, 1)),
        Lane({"light": Line(weight=6, allowance=2.5), "heavy": Line(weight=3, allowance=10), "slow": slow}, slow),
    )
    return {effort: lane for lane in both for effort in lane.lines}
