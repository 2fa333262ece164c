"""Frees what visitors have left behind. Streamlit does so too late for sessions, and too early for downloads."""

import asyncio
import gc
from collections.abc import Callable
from typing import Any

from streamlit import runtime

from summarizers.models.memory import Heap

SWEEP_SECONDS = 10


async def keep_house() -> None:
    server: Any = runtime.get_instance()
    heap = Heap()
    # After every run of anyone's page, Streamlit drops downloads that are made but not yet fetched.
    drop_downloads: Callable[[], None] = server.media_file_mgr.remove_orphaned_files
    server.media_file_mgr.remove_orphaned_files = lambda: None
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        left = server._session_mgr._session_storage._cache
        for visit in left.values():
            if "comparison" in (state := visit.session.session_state) and state["job"].done:
                state["comparison"].slim()
        # Left alone, an expired session stays until the next visitor leaves.
        if expired := left.expire():
            while expired:
                expired.pop()[1].session.shutdown()
            gc.collect()
        drop_downloads()
        heap.trim()
