"""Whose turn it is. A lane runs one piece of work at a time, and shares its time among several lines.

Within a line the earliest goes first and runs to its end: if thirty took turns, all thirty would finish last. Work that
outlasts its line's allowance moves to the lane's line for long work, where it does take turns. Only the first of each
line is ever stopped in the middle of a batch, which bounds the memory that waiting work holds.
"""

import time
from bisect import insort
from collections import defaultdict
from collections.abc import Callable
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
    def __init__(self, lines: dict[Effort, Line], long: Line, silence: float, clock: Callable[[], float]) -> None:
        self.lines, self._long, self._silence, self._clock = lines, long, silence, clock
        self.running: Ticket | None = None
        self._chosen = self._charged = 0.0  # when the running ticket was
        self._level = 0.0  # what its line had been served by then

    def join(self, ticket: Ticket, effort: Effort) -> None:
        line = self.lines[effort]
        self._enter(ticket, self._long if ticket.used[line] >= line.allowance else line)
        self._choose()

    def leave(self, ticket: Ticket) -> None:
        self._remove(ticket)
        self._choose()

    def charge(self, between_batches: bool) -> None:
        """The running ticket has come to a place where it can be stopped."""
        ticket, now = self.running, self._clock()
        assert ticket and ticket.line
        line, seconds, self._charged = ticket.line, now - self._charged, now
        ticket.used[line] += seconds
        line.served += seconds / line.weight
        if between_batches and ticket.used[line] >= line.allowance:
            self._remove(ticket)
            ticket.used[self._long] = 0
            self._enter(ticket, self._long)
        elif now - self._chosen >= SLICE:
            self.running = None
        self._choose()

    def pass_over_silent(self) -> None:
        """Work that offers no place to stop, or is stuck on a lock, goes on beside the lane instead of blocking it."""
        if (ticket := self.running) and ticket.line and self._clock() - self._charged > self._silence:
            ticket.used[ticket.line] = ticket.line.allowance
            self.charge(between_batches=True)

    def _enter(self, ticket: Ticket, line: Line) -> None:
        line.served = max(line.served, self._level)  # an idle line saves nothing up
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
            self.running, self._level = line.tickets[0], line.served
            self._chosen = self._charged = self._clock()


def lanes(clock: Callable[[], float] = time.perf_counter) -> dict[Effort, Lane]:
    """Models get one lane, because one already fills the cores. Work without a model never waits for them."""
    plain, scoring = Line(weight=12, allowance=1), Line(weight=3, allowance=3)
    light, heavy, slow = Line(weight=6, allowance=4), Line(weight=3, allowance=12), Line(weight=1, allowance=8)
    without_models = Lane({"plain": plain, "scoring": scoring}, Line(weight=1, allowance=1), 0.8, clock)
    with_models = Lane({"light": light, "heavy": heavy, "slow": slow}, slow, 8, clock)
    return {effort: lane for lane in (without_models, with_models) for effort in lane.lines}
