"""A study behind Caddy, set up with the manual's own command and Caddyfile. Both listen on the loopback address."""

import os
import re
import shlex
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from summarizers.study import keys, store
from summarizers.text.samples import ROOT
from tests.browser.harness import study_server
from tests.browser.test_corpus import button, download, open_tab
from tests.browser.test_study import status, tap
from tests.programs import program
from tests.study.synthetic import invented_study

NAME = "ratings.localhost"  # browsers take any such name for this machine
MANUAL = (ROOT / "docs/studies.md").read_text("utf-8").partition("## Serving behind TLS")[2]
COMMAND, CADDYFILE = re.findall(r"```\n(.*?)```", MANUAL.replace("ratings.example.org", NAME), re.DOTALL)
ONLY_HERE = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n"


@contextmanager
def caddy(folder, server):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site = CADDYFILE.replace(f"{NAME} {{", f"{NAME}:{port} {{").replace(":8501", f":{server.port}")
    (folder / "Caddyfile").write_text(ONLY_HERE + site)
    own = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with (log := folder / "caddy.log").open("w") as file:
        process = subprocess.Popen([program("caddy"), "run"], cwd=folder, env=os.environ | own, stderr=file)
    try:
        while not all(line in log.read_text() for line in ("certificate obtained", "releasing lock", "serving")):
            assert process.poll() is None, log.read_text()
            time.sleep(0.05)
        yield f"https://{NAME}:{port}"
    finally:
        process.kill()
        process.wait()


def test_an_organiser_and_a_rater_work_through_tls_and_nobody_else_is_served(tmp_path, visit):
    options = shlex.split(COMMAND.replace("--port 8501", ""))[1:]
    with (
        study_server(tmp_path, (sys.executable, "-m", "summarizers", *options, "--port")) as server,
        caddy(tmp_path, server) as address,
    ):
        number = store.add(invented_study())
        organiser = visit(keys.link(address, keys.ORGANISER, keys.organiser_key()), ignore_https_errors=True)
        open_tab(organiser, "Rating studies")
        link = organiser.get_by_text("?rate=").first.inner_text()
        assert link == f"{address}/?rate={store.progress(number)[0].key}"
        assert [each["secure"] for each in organiser.context.cookies() if "organiser" in each["name"]] == [True]

        rater = visit(link, ignore_https_errors=True)
        tap(rater, "Summary A: Faithful", "4")
        expect(status(rater)).to_contain_text("Saved")
        assert b'"A.q0": 4' in download(organiser, "Export the study")

        rater.goto(address)
        expect(rater.get_by_text("Open the link that you were sent")).to_be_visible()
        expect(button(rater, "Compare")).to_have_count(0)
    assert not re.search(f"{keys.RATER}=|{keys.ORGANISER}=", (tmp_path / "caddy.log").read_text())
