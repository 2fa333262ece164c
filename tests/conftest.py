import os
import subprocess
import sys

import pytest
from hypothesis import settings

from summarizers.text.samples import ROOT

os.environ.setdefault("SECOND_OPINION_BERTSCORE", "distilroberta-base")  # the smallest that it takes
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cli():
    """Runs `second-opinion` in a process of its own."""

    def run(*arguments, stdin=None, **options):
        command = [sys.executable, "-m", "summarizers", *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=ROOT, **options)

    return run
