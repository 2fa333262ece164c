"""How much memory a piece of work takes at its peak."""

import threading
from types import TracebackType

import psutil

SAMPLE_SECONDS = 0.02


class Growth:
    """Samples the process's resident memory while the block runs; `bytes` is the highest rise seen."""

    def __init__(self, process: psutil.Process | None = None) -> None:
        self._process, self._over = process or psutil.Process(), threading.Event()
        self.bytes = 0

    def __enter__(self) -> "Growth":
        self._start = self._process.memory_info().rss
        self._sampler = threading.Thread(target=self._sample, daemon=True)
        self._sampler.start()
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        self._over.set()
        self._sampler.join()

    def _sample(self) -> None:
        over = False
        while not over:
            over = self._over.wait(SAMPLE_SECONDS)
            self.bytes = max(self.bytes, self._process.memory_info().rss - self._start)
