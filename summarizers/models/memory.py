"""How much memory a piece of work takes at its peak, and giving it back afterwards."""

import ctypes
import platform
import threading

import psutil

SAMPLE_SECONDS = 0.02
SLACK = 200_000_000  # bytes worth keeping, because fresh pages slow the next piece of work
_M_ARENA_MAX = -8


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

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._sampler.join()

    def _sample(self) -> None:
        over = False
        while not over:
            over = self._over.wait(SAMPLE_SECONDS)
            self.bytes = max(self.bytes, self._process.memory_info().rss - self._start)


class Heap:
    """glibc keeps what is freed, in a heap for each thread. Work on many threads would pile those up."""

    def __init__(self) -> None:
        self._glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
        self._process, self._trimmed_to = psutil.Process(), 0
        if self._glibc:
            self._glibc.mallopt(_M_ARENA_MAX, 1)

    def trim(self) -> None:
        if self._glibc and self._process.memory_info().rss > self._trimmed_to + SLACK:
            self._glibc.malloc_trim(0)
            self._trimmed_to = self._process.memory_info().rss
