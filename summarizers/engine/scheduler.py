"""Whose turn it is. A scheduler runs one piece of work at a time, and shares its time among weighted queues.

Within a queue the earliest goes first and runs to its end: if thirty took turns, all thirty would finish last. Work
that outlasts its queue's allowance moves to the queue for long work, where it does take turns. Only the first of each
queue is ever stopped in the middle of a batch, which bounds the memory that waiting work holds.
"""

import time
from bisect import insort
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from summarizers.progress import Priority

SLICE = 0.2  # seconds of a queue's work before its scheduler looks at the other queues


@dataclass(eq=False)
class Ticket:
    number: int
    used: dict["Queue", float] = field(default_factory=lambda: defaultdict(float))
    queue: "Queue | None" = None

    @property
    def place(self) -> int:
        """How many are ahead of it."""
        return self.queue.tickets.index(self) if self.queue else 0


@dataclass(eq=False)
class Queue:
    weight: int  # its share of the scheduler, against the other queues that have work
    allowance: float  # seconds for one ticket
    tickets: list[Ticket] = field(default_factory=list)
    served: float = 0.0  # seconds, over its weight


class Scheduler:
    def __init__(self, queues: dict[Priority, Queue], long: Queue, silence: float, clock: Callable[[], float]) -> None:
        self.queues, self._long, self._silence, self._clock = queues, long, silence, clock
        self.running: Ticket | None = None
        self._chosen = self._charged = 0.0  # when the running ticket was
        self._level = 0.0  # what its queue had been served by then

    def join(self, ticket: Ticket, priority: Priority) -> None:
        queue = self.queues[priority]
        self._enter(ticket, self._long if ticket.used[queue] >= queue.allowance else queue)
        self._choose()

    def leave(self, ticket: Ticket) -> None:
        self._remove(ticket)
        self._choose()

    def charge(self, between_batches: bool) -> None:
        """The running ticket has come to a place where it can be stopped."""
        ticket, now = self.running, self._clock()
        assert ticket and ticket.queue
        queue, seconds, self._charged = ticket.queue, now - self._charged, now
        ticket.used[queue] += seconds
        queue.served += seconds / queue.weight
        if between_batches and ticket.used[queue] >= queue.allowance:
            self._remove(ticket)
            ticket.used[self._long] = 0
            self._enter(ticket, self._long)
        elif now - self._chosen >= SLICE:
            self.running = None
        self._choose()

    def pass_over_silent(self) -> None:
        """Work that offers no place to stop, or is stuck on a lock, goes on beside the rest and does not block it."""
        if (ticket := self.running) and ticket.queue and self._clock() - self._charged > self._silence:
            ticket.used[ticket.queue] = ticket.queue.allowance
            self.charge(between_batches=True)

    def _enter(self, ticket: Ticket, queue: Queue) -> None:
        queue.served = max(queue.served, self._level)  # an idle queue saves nothing up
        if queue is self._long:
            queue.tickets.append(ticket)
        else:
            insort(queue.tickets, ticket, lo=min(len(queue.tickets), 1), key=lambda each: each.number)
        ticket.queue = queue

    def _remove(self, ticket: Ticket) -> None:
        assert ticket.queue
        ticket.queue.tickets.remove(ticket)
        ticket.queue = None
        if self.running is ticket:
            self.running = None

    def _choose(self) -> None:
        waiting = [queue for queue in (*self.queues.values(), self._long) if queue.tickets]
        if waiting and not self.running:
            queue = min(waiting, key=lambda each: each.served)
            self.running, self._level = queue.tickets[0], queue.served
            self._chosen = self._charged = self._clock()


def schedulers(clock: Callable[[], float] = time.perf_counter) -> dict[Priority, Scheduler]:
    """Models share one scheduler, as one model fills the cores. Work without a model never waits for them."""
    plain, scoring = Queue(weight=12, allowance=1), Queue(weight=3, allowance=3)
    light, heavy, slow = Queue(weight=6, allowance=4), Queue(weight=3, allowance=12), Queue(weight=1, allowance=8)
    without_models = Scheduler({"plain": plain, "scoring": scoring}, Queue(weight=1, allowance=1), 0.8, clock)
    with_models = Scheduler({"light": light, "heavy": heavy, "slow": slow}, slow, 8, clock)
    return {priority: scheduler for scheduler in (without_models, with_models) for priority in scheduler.queues}
