"""The real server in a process of its own, for browser tests and benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import psutil

from summarizers.text.samples import ROOT

SERVE = (sys.executable, "-m", "summarizers", "serve", "--no-browser", "--port")


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    folder: Path  # its working folder, with its log, its temporary files and its user's data

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def listening(self):
        return {
            found.laddr.ip for found in psutil.Process(self.process.pid).net_connections() if found.status == "LISTEN"
        }

    @property
    def log(self):
        return (self.folder / "server.log").read_text()


@contextmanager
def serving(folder, command=SERVE, port=None, **environment):
    if not port:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
    own = {"PYTHONPATH": str(ROOT), "TMPDIR": str(folder), "XDG_DATA_HOME": str(folder), "PYTHONUNBUFFERED": "1"}
    inherited = {name: value for name, value in os.environ.items() if name != "SECOND_OPINION_DATA"}
    with (folder / "server.log").open("a") as log:
        process = subprocess.Popen(
            [*command, str(port)], cwd=folder, env=inherited | own | environment, stdout=log, stderr=log
        )
    server = Server(process, port, folder)
    try:
        for _ in range(3000):
            assert process.poll() is None, server.log
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.02)
        yield server
    finally:
        process.kill()
        process.wait()


@contextmanager
def study_server(folder, command=SERVE, port=None):
    """This process uses the server's studies too."""
    data = {"SECOND_OPINION_DATA": str(folder)}
    with serving(folder, command, port, **data) as server, patch.dict(os.environ, data):
        yield server


def printed_link(server):
    while not (found := re.search(r"http\S+\?organiser=\w+", server.log)):
        assert server.process.poll() is None
        time.sleep(0.05)
    return found[0]


def launch_chromium(playwright):
    """The system's Chromium, or else the one that `playwright install chromium` fetched."""
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return playwright.chromium.launch(executable_path=next(filter(None, found), None))


def open_page(page, url):
    page.goto(url)
    page.wait_for_function("document.querySelector('textarea')?.value", polling=25)
    page.get_by_role("button", name="Compare", exact=True).wait_for()


def edit(page):
    """Brings the input back, if a comparison has folded it away."""
    if (button := page.get_by_role("button", name="Edit input")).is_visible():
        button.click()
