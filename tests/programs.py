"""The programs that integration tests run. `.ci/run` installs them."""

import os
import shutil

import pytest


def program(*names):
    """The first that is installed. A developer without it skips the test; `.ci/run` may not."""
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed.")
    return found
