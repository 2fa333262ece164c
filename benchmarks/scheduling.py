"""The weighted scheduler beside two plain queues, simulated on a fake clock: python -m benchmarks.scheduling.

No model runs. Each piece of work takes about as long as it was measured to take alone, and models and other work each
have a core to themselves.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import median

from benchmarks.common import print_table
from summarizers.engine.scheduler import Ticket, schedulers

TICK, BATCH = 0.05, 0.5  # seconds between places where work can stop, and between its batches
# Each stage's priority and seconds. Work joins a queue anew for each stage.
REPORT = [("plain", 0.05), ("scoring", 0.15), ("light", 0.6), ("scoring", 0.05), ("heavy", 2.5)]  # 4,000 words
BOOK = [("plain", 1), ("scoring", 4), ("light", 15), ("scoring", 1), ("heavy", 5)]  # 100,000 words
STOCK_BART = [("slow", 24)]
CORPUS = REPORT * 200
SCENES = {
    "30 visitors at once": ([], 30),
    "one visitor, during Stock BART": ([(0, STOCK_BART)], 1),
    "one visitor, during a 100,000-word text": ([(-5, BOOK)], 1),
    "one visitor, during a corpus run": ([(0, CORPUS)], 1),
    "10 visitors, during Stock BART for three others": ([(0, STOCK_BART)] * 3, 10),
}
ARRIVAL = 1.0  # seconds after the other work has begun


class FirstComeFirstServed:
    def __init__(self) -> None:
        self._tickets: list[Ticket] = []

    @property
    def running(self) -> Ticket | None:
        return self._tickets[0] if self._tickets else None

    def join(self, ticket: Ticket, priority: str) -> None:
        self._tickets.append(ticket)

    def leave(self, ticket: Ticket) -> None:
        self._tickets.remove(ticket)

    def charge(self, between_batches: bool) -> None:
        pass


def plain_queues(clock: Callable[[], float]) -> dict:
    without_models, with_models = FirstComeFirstServed(), FirstComeFirstServed()
    return dict.fromkeys(("plain", "scoring"), without_models) | dict.fromkeys(("light", "heavy", "slow"), with_models)


@dataclass
class Work:
    start: float
    stages: list
    ticket: Ticket
    ticks: int = 0  # spent on its present stage
    joined: bool = False
    ended: dict[str, float] = field(default_factory=dict)  # by priority, in seconds from its start


def simulate(build: Callable, others: list, visitors: int) -> list[Work]:
    now = min([0.0, *(start for start, _ in others)])
    by_priority = build(lambda: now)
    arrivals = [*others, *[(ARRIVAL, REPORT)] * visitors]
    works = [Work(start, stages, Ticket(n)) for n, (start, stages) in enumerate(arrivals)]
    while any(work.stages for work in works[-visitors:]):
        active = [work for work in works if work.stages and work.start <= now + 1e-9]
        for work in active:
            if not work.joined:
                by_priority[work.stages[0][0]].join(work.ticket, work.stages[0][0])
                work.joined = True
        running = [work for work in active if by_priority[work.stages[0][0]].running is work.ticket]
        now += TICK
        for work in running:
            priority, seconds = work.stages[0]
            work.ticks += 1
            by_priority[priority].charge(work.ticks % round(BATCH / TICK) == 0)
            if work.ticks >= round(seconds / TICK):
                by_priority[priority].leave(work.ticket)
                work.stages, work.ticks, work.joined = work.stages[1:], 0, False
                work.ended[priority] = now - work.start
    return works[-visitors:]


def cell(works: list[Work]) -> str:
    return " / ".join(f"{median(w.ended[priority] for w in works):.1f}" for priority in ("plain", "light", "heavy"))


if __name__ == "__main__":
    print_table(
        ["median seconds to: first column / BERT clusters / all", "weighted", "two plain queues"],
        (
            [name, *(cell(simulate(build, *scene)) for build in (schedulers, plain_queues))]
            for name, scene in SCENES.items()
        ),
    )
