"""Starts the Streamlit server with the bundled settings, from any folder, and gives its owner the organiser's link."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import streamlit as st
from streamlit import cli_util
from streamlit.web import cli
from streamlit.web.server.server_util import get_url

from summarizers.server.session_cleanup import keep_house
from summarizers.study import keys
from summarizers.text.samples import ROOT


def launch(host: str, port: int | None, names: list[str], open_browser: bool) -> None:
    options = [f"--server.address={host}", *(f"--server.allowedHosts={name}" for name in names)]
    options += [f"--server.port={port}"] * bool(port) + ["--server.headless=true"] * (not open_browser)
    options.append("--logger.hideWelcomeMessage=true")  # its link lacks the key
    cli.main(["run", str(ROOT / "app.py"), *options], prog_name="streamlit", standalone_mode=False)


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    """Runs once the port is known."""
    # A model's thread waits this long after each operation for a thread that runs Python; the default is 5 ms.
    sys.setswitchinterval(0.0005)
    _welcome()
    housekeeping = asyncio.create_task(keep_house())
    yield
    housekeeping.cancel()


def _welcome() -> None:
    host = st.get_option("server.address")
    host = "localhost" if host in (None, "0.0.0.0", "::") else host
    link = get_url(f"[{host}]" if ":" in host else host)
    try:
        link = keys.link(link, keys.ORGANISER, keys.organiser_key())
        note = "This is the organiser's link: it opens your rating studies too, so keep it to yourself."
    except OSError:
        note = "Rating studies are off: the data folder cannot be written. SECOND_OPINION_DATA can name another."
    print(f"\n  Second Opinion: {link}\n  {note}\n", flush=True)
    if not st.get_option("server.headless"):
        with suppress(OSError):
            cli_util.open_browser(link)
