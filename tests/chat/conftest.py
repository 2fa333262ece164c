import pytest

from summarizers.methods import registry
from summarizers.methods.chat import author, connection
from tests.chat.stand_in import standing_in


@pytest.fixture(autouse=True)
def only_our_methods(monkeypatch):
    monkeypatch.setattr(registry, "ROWS", dict(registry.ROWS))
    monkeypatch.setattr(author, "_reasoners", set())
    monkeypatch.setattr(connection, "PAUSES", (0, 0))


@pytest.fixture
def server():
    with standing_in() as stand_in:
        yield stand_in
