import io

import pytest

from summarizers.errors import InputError
from summarizers.text.parse import parse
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
def as_parsed():
    """A record's sentences, and all that is unread by kind."""

    def parsed(record):
        document = parse(record.for_task("summary")[0])
        return [s.quoted for s in document.sentences], {part.kind: part.text for part in document.unread}

    return parsed


@pytest.fixture(scope="session")
def refusal():
    return _refusal
