import json
import subprocess
import sys
import urllib.request
import zipfile

import pytest

from summarizers.text.samples import ROOT, samples
from tests.browser.harness import serving


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder)
    return folder


def test_the_wheel_has_its_own_samples_weights_and_templates(installed):
    code = (
        "import json; from summarizers import compare; from summarizers.export.report import to_html;"
        "from summarizers.text.samples import ROOT, samples; text = samples()['abstract'].text;"
        "made = compare(text, ['pg'], task='title', repair=False);"
        "print(json.dumps([str(ROOT), text, made['pg'].error, to_html(made).count('<article')]))"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=installed, capture_output=True, check=True)
    assert json.loads(done.stdout) == [str(installed / "summarizers" / "root"), samples()["abstract"].text, None, 1]


def test_the_wheel_serves_with_its_own_streamlit_settings(installed, tmp_path):
    command = (
        sys.executable,
        "-m",
        "streamlit",
        "run",
        installed / "summarizers/root/app.py",
        "--server.headless=true",
        "--server.port",
    )
    with serving(tmp_path, command, PYTHONPATH=str(installed)) as server:
        assert urllib.request.urlopen(server.url).status == 200
        assert server.listening == {"127.0.0.1"}
