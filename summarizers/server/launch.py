"""Starts the Streamlit server with the bundled settings, from any folder, and gives its owner the organiser's link."""

import asyncio
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import psutil
import streamlit as st
from streamlit import cli_util
from streamlit.web import cli
from streamlit.web.server.server_util import get_url

from summarizers.errors import InputError
from summarizers.server import access, session_cleanup
from summarizers.study import keys
from summarizers.text.samples import ROOT

LOOPBACK = ("127.0.0.1", "localhost", "::1")
EVERY_INTERFACE = ("0.0.0.0", "::")
BROWSER_SECONDS = 120


def check_address(host: str, port: int | None) -> None:
    try:
        socket.create_server((host, port or 0), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host}, port {port or 'any'}: {error}") from None


def launch(host: str, port: int | None, other_names: list[str], open_browser: bool) -> None:
    names = dict.fromkeys([*LOOPBACK, *other_names, *(_own_names() if host in EVERY_INTERFACE else [host])])
    options = [f"--server.address={host}", *(f"--server.allowedHosts={name}" for name in names)]
    options += [f"--server.port={port}"] if port else []
    options += [] if open_browser else ["--server.headless=true"]
    options.append("--logger.hideWelcomeMessage=true")  # its link lacks the key
    cli.main(["run", str(ROOT / "app.py"), *options], prog_name="streamlit", standalone_mode=False)


def _own_names() -> list[str]:
    addresses = [address for card in psutil.net_if_addrs().values() for address in card]
    internet = [
        each.address.partition("%")[0] for each in addresses if each.family in (socket.AF_INET, socket.AF_INET6)
    ]
    return [socket.gethostname(), f"{socket.gethostname()}.local", *internet]


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    """Runs once the port is known."""
    # A model's thread waits this long after each operation for a thread that runs Python; the default is 5 ms.
    sys.setswitchinterval(0.0005)
    _welcome()
    cleanup = asyncio.create_task(session_cleanup.sweep())
    yield
    cleanup.cancel()


def _welcome() -> None:
    host = st.get_option("server.address")
    host = "localhost" if host in (None, *EVERY_INTERFACE) else host
    printed = opened = address = get_url(f"[{host}]" if ":" in host else host)
    try:
        # Others on this computer can read a command line, so the browser's ticket is its own and is short-lived.
        tickets = access.new_ticket(), access.new_ticket(BROWSER_SECONDS)
        printed, opened = (keys.link(address, keys.ORGANISER, ticket, access.base_path()) for ticket in tickets)
        note = "This is the organiser's link: it opens your rating studies too, and works once. Keep it to yourself."
    except OSError:
        note = "Rating studies are off: the data folder cannot be written. SECOND_OPINION_DATA can name another."
    print(f"\n  Second Opinion: {printed}\n  {note}\n", flush=True)
    if not st.get_option("server.headless"):
        with suppress(OSError):
            cli_util.open_browser(opened)
