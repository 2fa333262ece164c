import pytest

from summarizers.study.database import data_folder


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Where this test's studies are kept."""
    monkeypatch.setenv("SECOND_OPINION_DATA", str(tmp_path / "data"))
    return data_folder()
