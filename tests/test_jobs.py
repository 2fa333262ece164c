import itertools
import threading
import time
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers import compare, facts, progress, to_json
from summarizers.engine import jobs
from summarizers.engine.comparison import Comparison
from summarizers.engine.jobs import Busy, JobTable, Visitor
from summarizers.engine.scheduler import Ticket, schedulers
from summarizers.engine.settings import Settings
from summarizers.methods import registry
from summarizers.methods.method import Method
from summarizers.models.hub import Pretrained
from summarizers.models.once import once
from summarizers.server import preload
from summarizers.text.samples import samples

LONG = 120  # seconds; reached only by a failing test


@pytest.fixture
def start():
    table = JobTable(most=8)
    yield partial(jobs.Job, table=table)
    for job in list(table.jobs.values()):
        job.cancel()


def finish(*started):
    assert all(job.wait(LONG) for job in started)


def until(condition):
    for _ in range(LONG * 100):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("It never happened.")


def endless(priority, beats):
    progress.turn(priority)
    while True:
        beats.append(priority)
        progress.check()
        time.sleep(0.005)
    yield


def brief(priority):
    progress.turn(priority)
    yield


def simulate(work):
    """Each piece of work is an priority and its batches' lengths, in ticks of 0.25 s. Gives the time that each ends."""
    now = 0.0
    scheduler = schedulers(lambda: now)["heavy"]
    left = {Ticket(number): list(batches) for number, (_, batches) in enumerate(work)}
    for ticket, (priority, _) in zip(left, work, strict=True):
        scheduler.join(ticket, priority)
    ended, in_batch = {}, set()
    while ticket := scheduler.running:
        now += 0.25
        left[ticket][0] -= 1
        if batch_over := not left[ticket][0]:
            left[ticket].pop(0)
        in_batch = in_batch - {ticket} if batch_over else in_batch | {ticket}
        assert len(in_batch) <= 3, "more batches are held in memory than there are queues"
        scheduler.charge(batch_over)
        if not left[ticket]:
            scheduler.leave(ticket)
            ended[ticket.number] = now
    return [ended[number] for number in range(len(work))]


BATCHES = st.lists(st.integers(1, 60), min_size=1, max_size=5)


@given(st.lists(st.tuples(st.sampled_from(["light", "heavy", "slow"]), BATCHES), min_size=1, max_size=12))
def test_all_work_ends_and_the_scheduler_is_never_idle(work):
    assert max(simulate(work)) == sum(sum(batches) for _, batches in work) / 4


def test_a_class_is_served_in_order_and_not_all_at_the_end():
    assert simulate([("heavy", [4, 4, 4])] * 30) == [3.0 * place for place in range(1, 31)]


@pytest.mark.parametrize("hog", [("slow", [400]), ("heavy", [4] * 400)], ids=["stock BART", "a corpus"])
def test_long_work_takes_a_small_share_and_is_not_starved(hog):
    first, *rest = simulate([hog, *[("heavy", [4, 4, 4])] * 10])
    assert max(rest) <= 12 + 30 * 4 / 3 + 1 < first
    first, *rest = simulate([hog, *[("heavy", [4, 4, 4])] * 500])
    assert first < max(rest)


def test_long_pieces_of_work_take_turns():
    corpus, report = simulate([("heavy", [4] * 400), ("heavy", [4] * 20)])
    assert report <= 45 < corpus


@pytest.mark.parametrize("priority", ["plain", "scoring", "light"])
def test_cheap_work_does_not_wait_for_a_large_model_to_end(start, priority):
    beats = []
    hogs = start(endless("heavy", beats)), start(endless("slow", beats))
    until(lambda: len(set(beats)) == 2)
    finish(start(brief(priority)))
    assert not any(hog.done for hog in hogs)


def test_places_move_up_as_work_is_cancelled_whether_it_runs_or_waits(start):
    beats, line = [], []
    for place in range(4):
        line.append(start(endless("slow", beats)))
        until(lambda place=place: beats and line[-1].place == place)
    for gone, places in ((2, [0, 1, 2]), (0, [0, 1])):
        line[gone].cancel()
        finish(line.pop(gone))
        assert [job.place for job in line] == places


def test_a_full_queue_refuses_until_someone_has_left(start):
    here = threading.Event()
    here.set()
    leaver = start(endless("slow", []), Visitor("leaver", here.is_set))
    for _ in range(jobs.MOST_A_VISITOR):
        start(endless("slow", []), Visitor("eager"))
    with pytest.raises(Busy, match="You have 5"):
        start(brief("plain"), Visitor("eager"))
    for _ in range(2):
        start(endless("slow", []))
    with pytest.raises(Busy, match="queue is full"):
        start(brief("plain"))
    here.clear()
    finish(start(brief("plain")), leaver)
    assert leaver.cancelled


def test_work_rests_while_its_visitor_is_away_and_is_cancelled_if_they_stay_away(start):
    here, beats = threading.Event(), []
    here.set()
    job = start(endless("heavy", beats), Visitor("a", here.is_set), patience=LONG)
    until(lambda: beats)
    here.clear()
    finish(start(brief("heavy")))
    rested_at = len(beats)
    finish(start(brief("heavy")))
    assert len(beats) == rested_at
    here.set()
    until(lambda: len(beats) > rested_at)
    job.patience = 0
    here.clear()
    finish(job)
    assert (job.cancelled, job.error) == (True, None)


def test_neither_loading_nor_work_that_is_stuck_blocks_a_queue(start):
    entered, release = threading.Semaphore(0), threading.Event()

    def block():
        entered.release()
        release.wait(LONG)

    def steps(priority, work):
        progress.turn(priority)
        yield work()

    blocked = start(steps("heavy", once(block))), start(steps("plain", block))
    assert all(entered.acquire(timeout=LONG) for _ in blocked)
    finish(start(brief("heavy")), start(brief("plain")))
    assert not any(job.done for job in blocked)
    release.set()
    finish(*blocked)


def test_the_clock_stands_still_while_work_waits(start, monkeypatch):
    now, beats, readings = [0.0], [], []
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])

    def timed():
        readings.append(progress.clock())
        progress.turn("heavy")
        yield readings.append(progress.clock())

    first = start(endless("heavy", beats))
    until(lambda: beats)
    second = start(timed())
    until(lambda: second.place)
    now[0] = 5.0
    first.cancel()
    finish(second)
    assert readings == [0, 0]


def test_a_failure_is_reported_without_its_message_and_frees_the_queue(start):
    failing = start(itertools.chain(brief("heavy"), map(int, ["Mrs Quillfeather"])))
    later = start(brief("heavy"))
    finish(failing, later)
    assert (failing.error, later.error) == ("An unexpected ValueError stopped the work.", None)


def test_comparisons_that_share_the_machine_give_what_each_gives_alone(start, monkeypatch):
    def measured(comparison):
        return [{**each, "seconds": 0, "megabytes": 0} for each in to_json(comparison)["summaries"]]

    monkeypatch.setattr("summarizers.engine.scheduler.SLICE", 0)
    methods = [*registry.default_line_up("summary"), "random"]
    texts = [samples()[name].text for name in ("abstract", "news-item", "radiology-report")]
    asked = {"others": {"Other": "The treatment made no difference to anyone."}}
    together = [Comparison(text, Settings(methods, 30), **asked) for text in texts]
    finish(*[start(comparison.steps()) for comparison in together])
    assert [measured(each) for each in together] == [measured(compare(t, methods, words=30, **asked)) for t in texts]
    assert not [(r.error, r.seconds) for each in together for r in each.results if r.error or r.seconds < 0]


def test_preloading_downloads_nothing(monkeypatch):
    fetched = []
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *file, **_: fetched.append(file) or "a/b")
    absent = Pretrained("nobody/nothing", ("config.json",))
    monkeypatch.setattr(Method, "load", lambda method: absent.folder())
    monkeypatch.setattr(facts, "warm", absent.folder)
    preload.load()
    assert not fetched
    facts.warm()
    assert fetched == [("nobody/nothing", "config.json")]
