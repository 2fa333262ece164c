import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from summarizers.errors import InputError
from summarizers.server import access, launch
from summarizers.study import keys


@pytest.fixture
def opened(monkeypatch):
    """Starts as the server does, and gives the links that it opens."""

    async def start():
        async with launch.lifespan(None):
            pass

    def run(headless):
        links, options = [], {"server.address": "::1", "server.headless": headless, "server.baseUrlPath": ""}
        monkeypatch.setattr(launch.cli_util, "open_browser", links.append)
        monkeypatch.setattr(launch.st, "get_option", options.get)
        with ThreadPoolExecutor(1) as thread:  # Playwright's event loop may be running in this one
            thread.submit(asyncio.run, start()).result()
        return links

    return run


def test_the_links_that_are_printed_and_opened_hold_no_lasting_key(opened, capsys):
    assert opened(headless=True) == []
    links = [*opened(headless=False), *re.findall(r"http\S+", capsys.readouterr().out)]
    assert len(set(links)) == 3
    for link in links:
        address, ticket = link.split("/?organiser=")
        assert address.startswith("http://[::1]:") and ticket != keys.organiser_key()
        assert access.admits(access.pass_for(ticket)) and access.pass_for(ticket) is None


def test_a_ticket_expires_and_renewing_the_key_ends_every_ticket_and_pass():
    assert access.pass_for(access.new_ticket(seconds=0)) is None
    key, ticket = keys.organiser_key(), access.new_ticket()
    given = access.pass_for(key)
    assert access.admits(given) and not access.admits(key) and access.pass_for(given) is None
    keys.organiser_key(renew=True)
    assert not access.admits(given) and access.pass_for(ticket) is access.pass_for(key) is None


def test_the_page_starts_without_a_data_folder(opened, folder, capsys):
    folder.parent.write_text("A file is in the way.")
    (link,) = opened(headless=False)
    assert "organiser" not in link and "Rating studies are off" in capsys.readouterr().out
    assert not keys.is_organiser("") and not access.admits("")


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" https://Ward.example/?organiser=abc#top ", "https://ward.example"),
        ("http://me:secret@ward.example:8501/a/b", "http://ward.example:8501"),
        ("ward.example:8501?organiser=abc", "http://ward.example:8501"),
        ("http://[::1]:8501/", "http://[::1]:8501"),
    ],
)
def test_a_link_takes_only_the_scheme_host_and_port_of_an_address(typed, origin):
    assert keys.link(typed, keys.RATER, "key") == f"{origin}/?rate=key"


@pytest.mark.parametrize("typed", ["", "ftp://ward.example", "ward.example:port", "organiser=abc", "the ward"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(InputError, match="must look like"):
        keys.origin(typed)
