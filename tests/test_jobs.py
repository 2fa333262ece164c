import threading
import time

from summarizers import progress
from summarizers.jobs import Job


def finish(*jobs):
    for _ in range(3000):
        if all(job.done for job in jobs):
            return
        time.sleep(0.01)
    raise AssertionError("a job never ended")


def test_a_short_job_does_not_wait_for_a_long_one_to_end():
    order, both_queued = [], threading.Event()

    def steps(name, count):
        both_queued.wait()
        for _ in range(count):
            order.append(name)
            yield

    jobs = Job(steps("long", 4)), Job(steps("short", 1))
    both_queued.set()
    finish(*jobs)
    assert order == ["long", "short", "long", "long", "long"]


def test_cancelling_stops_work_in_the_middle_of_a_step():
    started, reached = threading.Event(), []

    def steps():
        for _ in range(3000):
            started.set()
            progress.report("Working")
            time.sleep(0.01)
        reached.append("the end")
        yield

    job = Job(steps())
    started.wait()
    job.cancel()
    finish(job)
    assert (reached, job.error) == ([], None)


def test_a_failure_is_reported_without_its_message_and_later_jobs_run():
    failing, later = Job(int(text) for text in ["Mrs Quillfeather"]), Job(iter([None]))
    finish(failing, later)
    assert (failing.error, later.error) == ("An unexpected ValueError stopped the work.", None)
