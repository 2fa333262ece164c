import json
import re
import stat

import pytest

from summarizers.cli.main import main
from summarizers.study import keys, queue, store
from summarizers.text.samples import samples
from tests.study.synthetic import invented_study


@pytest.fixture
def study(capsys, tmp_path, monkeypatch):
    """Runs `second-opinion study` in an empty folder, and gives its status, output and notices."""
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(["study", *line.split()]), *capsys.readouterr())


def test_a_study_from_creation_to_deletion(study, tmp_path):
    sample = samples()["abstract"]
    copied = sample.text.split(". ")[1] + "."
    rows = [{"id": "one", "source": sample.text, "reference": sample.reference, "ward": copied}, {"id": "two"}]
    (tmp_path / "notes.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "rubric.toml").write_text(study("rubric")[1].replace("Faithful", "Accurate"))
    status, out, notices = study(
        "create notes.jsonl --name Pilot --raters Ann,Bo --methods lead --other-column ward --rubric rubric.toml "
        "--no-repair --address https://ward.example/"
    )
    assert status == 0 and "Left out two" in notices and "with its text" in out
    plan = store.plans()[1]
    assert (list(plan.methods), plan.wording, len(plan.left_out)) == (["lead", "ward", "reference"], "raw", 1)
    key = re.search(r"Ann  0/1  https://ward.example/\?rate=(\w+)", out)[1]
    assert "Nobody has rated" in study("results 1")[1]
    queue.save(key, 0, dict.fromkeys(queue.resume(key).form.required, 2), 1)
    assert "Ann  1/1" in study("links 1")[1]
    assert re.search(r"too little data.*Accurate.*Lead +1 +2\.00", study("results 1")[1], re.S)
    for name in ("out.csv", "out.xlsx", "out.html", "out.json"):
        assert study(f"export 1 {name}")[0] == 0
        assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600
    assert study("import out.json")[0] == study("delete 1 --yes")[0] == 0
    assert re.fullmatch(r"2  \S+  Pilot\n", study("list")[1])
    assert keys.is_organiser(study("key --renew")[1].strip().partition("?organiser=")[2])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "required"),
        ("results 7", "no study 7"),
        ("links 99999999999999999999999", "no study"),
        ("delete 1", "--yes"),
        ("export 1 out.pdf", "must end in"),
        ("export 1 taken.json", "File exists"),
        ("import taken.json", "not a study"),
        ("import missing.json", "No such file"),
        ("create taken.json --name Pilot --raters Ann,Ann", "'Ann' is there twice"),
        ("create taken.json --name Pilot --raters Ann --rubric taken.json", "taken.json"),
    ],
)
def test_bad_input_exits_2_with_one_line_and_changes_nothing(study, tmp_path, line, cause):
    store.add(invented_study())
    (tmp_path / "taken.json").write_text("mine")
    status, out, notices = study(line)
    assert (status, out, notices.count("\n")) == (2, "", 1) and cause in notices
    assert list(store.plans()) == [1] and (tmp_path / "taken.json").read_text() == "mine"
