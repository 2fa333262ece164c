import io
import json
import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from threading import Barrier

import pytest

from summarizers.errors import InputError
from summarizers.study import database, keys, queue, store
from summarizers.study.archive import from_archive, to_archive
from summarizers.study.database import StorageError
from summarizers.study.results import Results
from tests.study.synthetic import answered, invented_case, invented_study

HERE = Path(__file__).parent


def stored(study):
    return [rater.key for rater in store.progress(store.add(study))]


def test_a_rater_goes_on_where_they_stopped_and_touches_no_other_queue():
    mine, theirs = stored(invented_study())
    first = queue.resume(mine)
    second = queue.save(mine, 0, dict.fromkeys(first.form.required, 1), then=1)
    assert (second.position, second.done, second.form.answers) == (1, 1, {})
    queue.save(mine, 1, {"A.q0": 4, "A.q1": 2, "A.s0.t0": 1}, then=1)
    queue.save(mine, 1, {"A.q0": 5, "A.s0.t0": None, "comment": "half an emoji \ud83d"}, then=1)
    again = queue.resume(mine)
    assert (again.position, again.form.answers) == (1, {"A.q0": 5, "A.q1": 2, "comment": "half an emoji \ufffd"})
    assert (queue.resume(theirs).position, queue.resume(theirs).form.answers) == (0, {})


@pytest.mark.parametrize(
    ("position", "changes"),
    [(0, {"A.q0": 6}), (0, {"A.q0": "5"}), (0, {"D.q0": 1}), (0, {"A.s9.t0": 1}), (0, {"best": 4}), (10**30, {})],
)
def test_an_answer_that_does_not_fit_saves_nothing(position, changes):
    key, _ = stored(invented_study())
    with pytest.raises(InputError):
        queue.save(key, position, {"A.q1": 1} | changes, then=0)
    assert queue.resume(key).form.answers == {}


def test_a_key_opens_only_its_own_door():
    rater, _ = stored(invented_study())
    organiser = keys.organiser_key()
    for wrong in ("", rater[:-1], "é\ud800", organiser):
        with pytest.raises(InputError, match="does not open a study"):
            queue.resume(wrong)
    assert [keys.is_organiser(key) for key in (organiser, rater, "", None)] == [True, False, False, False]
    assert keys.is_organiser(keys.organiser_key(renew=True)) and not keys.is_organiser(organiser)


def test_thirty_raters_saving_at_once_lose_nothing():
    raters, start = stored(invented_study(2, 30)), Barrier(30)
    given = [{f"{letter}.q0": (rater + n) % 5 + 1 for n, letter in enumerate("ABC")} for rater in range(30)]

    def rate(key, answers):
        start.wait()
        for position in range(2):
            for name, value in answers.items():
                queue.save(key, position, {name: value}, position)

    with ThreadPoolExecutor(30) as pool:
        list(pool.map(rate, raters, given))
    assert [[turn.answers for turn in rater.queue] for rater in store.load(1).raters] == [[g, g] for g in given]


def test_nothing_is_stored_before_a_study_is_and_then_only_its_owner_can_read_it(folder):
    assert store.plans() == {} and not folder.exists()
    folder.mkdir(0o755, parents=True)
    stored(invented_study())
    keys.organiser_key()
    with database.transaction() as open_file:
        open_file.execute("UPDATE raters SET name = 'Changed'")
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())}
    files = dict.fromkeys(("studies.sqlite", "studies.sqlite-journal", "organiser.key"), 0o600)
    assert modes == {"studies": 0o700, **files}


def test_deleting_a_study_leaves_none_of_its_text_and_all_of_the_others(folder):
    kept = invented_study()
    store.add(kept)
    cases = [invented_case(number, "Quillfeather {} has gout. " * 40 * number) for number in range(20)]
    (key,) = stored(invented_study(cases, ["Dr Quillfeather"], "Quillfeather study"))
    for length in (900, 3, 50):
        queue.save(key, 0, {"comment": "Quillfeather " * length}, 0)
    assert b"Quillfeather" in (folder / database.FILE).read_bytes()
    store.delete(2)
    left = b"".join(path.read_bytes() for path in folder.iterdir())
    assert b"Quillfeather" not in left and key.encode() not in left
    assert store.load(1) == kept and list(store.plans()) == [1]
    with pytest.raises(InputError):
        queue.resume(key)


def test_a_full_disk_is_named_and_stores_no_part_of_a_study(monkeypatch):
    store.add(invented_study())
    monkeypatch.setattr(database, "_SETTINGS", (*database._SETTINGS, "max_page_count = 12"))
    with pytest.raises(StorageError, match=r"is full\.$"):
        store.add(invented_study(200))
    assert list(store.plans()) == [1]


def test_a_later_or_damaged_file_is_left_as_it_is(folder):
    store.add(invented_study())
    path = folder / database.FILE
    with closing(sqlite3.connect(path)) as later:
        later.execute("PRAGMA user_version = 99")
    for content, cause in ((path.read_bytes(), "later release"), (b"not a database" * 99, "damaged")):
        path.write_bytes(content)
        with pytest.raises(StorageError, match=cause):
            store.add(invented_study())
        assert path.read_bytes() == content


def test_version_1_files_still_open(folder):
    """The two files were written by version 1 and must never be written again."""
    folder.mkdir(parents=True)
    shutil.copy(HERE / "version-1.sqlite", folder / database.FILE)
    study = store.load(1)
    assert study == from_archive(io.BytesIO((HERE / "version-1.json").read_bytes()))
    assert json.loads(to_archive(study)) == json.loads((HERE / "version-1.json").read_bytes())
    results = Results(study)
    assert [mean.mean for mean in results.means() if mean.question == "Faithful"] == [2, 3, 1]
    assert [rating.answer for rating in results.ratings if rating.value is None] == ["Negation", "Synthetic: 50 μg"]
    first, second = store.progress(1)
    assert (first.done, second.done) == (2, 0)
    assert queue.save(second.key, 0, {"A.q0": 5}, 0).form.answers == {"A.q0": 5}


def test_an_imported_study_is_whole_and_new():
    study = answered(invented_study(), lambda *_: 2, lambda *_: "lead")
    links = stored(study)
    archive = to_archive(store.load(1))
    assert not set(links) & set(stored(from_archive(io.BytesIO(archive))))
    assert store.load(1) == store.load(2) == study
    assert [rater.done for rater in store.progress(2)] == [2, 2]
    assert links[0].encode() not in archive


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("format", "other", "not a study"),
        ("version", 2, "later release"),
        ("study.plan", {}, "lacks the field 'name'"),
        ("study.plan.extra", 1, "unknown field 'extra'"),
        ("study.plan.wording", [], "wording must be one of raw, repaired"),
        ("study.plan.rubric.questions", [], "Questions: give 1 to 20"),
        ("study.cases", [], "summaries are missing"),
        ("study.cases.0.candidates.0.entries.0.method", "unlisted", "do not fit its methods"),
        ("study.cases.0.candidates.0.entries.0.flagged", float("nan"), "flagged must be a number"),
        ("study.raters.0.name", "Synthetic 1", "twice"),
        ("study.raters.0.queue.0.case", -1, "queue does not fit"),
        ("study.raters.0.queue.0.order", [0, 0, 1], "order of summaries"),
        ("study.raters.0.queue.0.answers", {"A.q0": 9}, "answer does not fit"),
    ],
)
def test_import_refuses_a_file_that_is_wrong_anywhere(place, value, cause):
    part = data = json.loads(to_archive(invented_study()))
    *path, last = (int(step) if step.isdigit() else step for step in place.split("."))
    for step in path:
        part = part[step]
    part[last] = value
    with pytest.raises(InputError, match=cause):
        from_archive(io.BytesIO(json.dumps(data).encode()))


def test_a_rubric_without_a_comment_takes_none():
    study = invented_study()
    key, _ = stored(replace(study, plan=replace(study.plan, rubric=replace(study.plan.rubric, comment=False))))
    with pytest.raises(InputError):
        queue.save(key, 0, {"comment": "Synthetic"}, 0)
