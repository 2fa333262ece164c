import io

import pytest

from summarizers.errors import InputError
from summarizers.text.readers import Columns, read


def _read_all(name, content, **columns):
    data = content.encode() if isinstance(content, str) else content
    return list(read(name, io.BytesIO(data), Columns(**columns)))


def _read_one(name, content):
    (record,) = _read_all(name, content)
    return record


def _refusal(name, content, **columns):
    with pytest.raises(InputError) as caught:
        _read_all(name, content, **columns)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.fixture(scope="session")
def read_all():
    return _read_all


@pytest.fixture(scope="session")
def read_one():
    return _read_one


@pytest.fixture(scope="session")
def refusal():
    return _refusal
