import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from summarizers.server import launch
from summarizers.study import keys


@pytest.fixture
def opened(monkeypatch):
    """Starts as the server does, and gives the links that it opens."""

    async def start():
        async with launch.lifespan(None):
            pass

    def run(headless):
        links = []
        monkeypatch.setattr(launch.cli_util, "open_browser", links.append)
        monkeypatch.setattr(launch.st, "get_option", {"server.address": "::1", "server.headless": headless}.get)
        with ThreadPoolExecutor(1) as thread:  # Playwright's event loop may be running in this one
            thread.submit(asyncio.run, start()).result()
        return links

    return run


def test_the_organisers_link_is_printed_and_opened(opened, capsys):
    assert opened(headless=True) == []
    (link,) = opened(headless=False)
    assert link.startswith("http://[::1]:") and link.endswith(f"/?organiser={keys.organiser_key()}")
    assert capsys.readouterr().out.count(link) == 2


def test_the_page_starts_without_a_data_folder(opened, folder, capsys):
    folder.parent.write_text("A file is in the way.")
    (link,) = opened(headless=False)
    assert "organiser" not in link and "Rating studies are off" in capsys.readouterr().out
    assert not keys.is_organiser("")
