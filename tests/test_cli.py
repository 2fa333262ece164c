import gzip
import json

import pytest
from rouge_score.rouge_scorer import RougeScorer

from summarizers.methods.registry import default_line_up
from summarizers.metrics.rouge import VARIANTS

NOTE = "The fee fell from $120 to $45. Her genotype is CYP2D6*4/*10. <b> was typed. Stop warfarin."


def lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_default_line_up_keeps_the_json_contract_and_rouge_scores_values(cli):
    (document,) = lines(
        cli("summarize", "samples/abstract.txt", "--reference", "samples/abstract.reference.txt", "--json")
    )
    assert [summary["method"] for summary in document["summaries"]] == default_line_up("summary")
    scorer = RougeScorer(VARIANTS, use_stemmer=True)
    for summary in document["summaries"]:
        expected = scorer.score(document["reference"], summary["text"])
        assert {name: tuple(score.values()) for name, score in summary["rouge"].items()} == expected
        assert summary["seconds"] > 0
        assert summary["flags"] == []
    lead = document["summaries"][0]
    assert document["text"][slice(*document["sentences"][lead["selected"][0]])] in lead["text"]


def test_many_documents_come_out_in_order_and_an_unusable_one_is_reported(cli, tmp_path):
    rows = [
        {"id": "b", "source": NOTE},
        {"id": "empty", "source": " "},
        {"id": "a", "source": "It healed.", "reference": "It healed."},
    ]
    (tmp_path / "many.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    done = cli("summarize", tmp_path / "many.jsonl.gz", "--methods", "lead", "--json")
    first, second = lines(done)
    assert (first["id"], first["text"], first["summaries"][0]["rouge"]) == ("b", NOTE, {})
    assert (second["id"], second["summaries"][0]["rouge"]["rouge1"]["f1"]) == ("a", 1)
    assert "Skipped empty" in done.stderr


def test_plain_output_shows_text_as_typed_but_no_terminal_codes(cli):
    output = cli("summarize", "-", "--methods", "lead", "--words", "99", stdin=f"{NOTE} See \x1b[2J it.").stdout
    assert "$120 to $45" in output
    assert "\x1b" not in output


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["summarize", "missing.txt"], None, "missing.txt"),
        (["summarize", "-"], "", "empty"),
        (["summarize", "-"], "El paciente tiene dolor en la rodilla y no puede caminar.", "English"),
        (["summarize", "-", "--methods", "gpt"], NOTE, "gpt"),
        (["summarize", "-", "--methods", "oracle"], NOTE, "reference"),
        (["summarize", "-", "--words", "0"], NOTE, "1 or more"),
        (["summarize", "-", "--words", "many"], NOTE, "--words"),
        (["summarize", "-", "--task", "poem"], NOTE, "poem"),
        (["summarize", "-"], '{"source": "It hea', "line 1"),
        (["check", "-"], '{"source": "It healed."}', "claim"),
        (["train", "nothing", "--out", "unused"], None, "no recipe"),
        (["--port", "99999"], None, "99999"),
        (["summarize", "-", "--methods", "bart@quick"], NOTE, "no strategy"),
        (["summarize", "-", "--model", "samples/gone"], NOTE, "no folder"),
        (["summarize", "-", "--encoder", "lead=samples"], NOTE, "already a method"),
        (["--models-file", "missing.toml"], None, "missing.toml"),
    ],
)
def test_bad_input_exits_2_with_one_line_that_names_the_cause(cli, arguments, stdin, cause):
    done = cli(*arguments, stdin=stdin)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr.lower() or cause in done.stderr


def test_check_gives_a_verdict_a_row_with_the_doubtful_words(cli, tmp_path):
    source = "The left wrist was splinted. She takes thyroxine 50 μg daily."
    (tmp_path / "claims.csv").write_text(
        f"Source;Claim\n{source};She takes thyroxine 50 g daily.\n{source};Her left wrist was splinted.\n"
    )
    wrong, right = lines(cli("check", tmp_path / "claims.csv", "--json"))
    assert (wrong["supported"], right["supported"], right["flags"]) == (False, True, [])
    assert (wrong["verdict"], right["verdict"]) == ("contradicted", "supported")
    assert (wrong["flags"][0]["verdict"], wrong["flags"][0]["conflict"]) == ("contradicted", "50 μg")
    assert wrong["score"] < 0.5 <= right["score"]
    assert "g" in wrong["flags"][0]["words"].split()
    assert wrong["evidence"][0]["text"] == "She takes thyroxine 50 μg daily."


def test_check_goes_on_past_a_blank_claim_and_names_its_row(cli):
    rows = (json.dumps({"source": "It healed.", "claim": claim}) for claim in ("It healed.", " ", "It healed."))
    done = cli("check", "-", "--json", stdin="\n".join(rows))
    assert [json.loads(line)["id"] for line in done.stdout.splitlines()] == ["1", "3"]
    assert (done.returncode, "Row 2: It has no `claim`" in done.stderr) == (2, True)


def test_check_blames_no_row_for_a_bad_shorthand_list(cli, tmp_path, monkeypatch):
    (tmp_path / "own.txt").write_text("no sense")
    monkeypatch.setenv("SECOND_OPINION_SHORTHAND", str(tmp_path / "own.txt"))
    done = cli("check", "-", stdin='{"source": "It healed.", "claim": "It healed."}')
    assert (done.returncode, done.stderr.startswith(f"second-opinion: {tmp_path / 'own.txt'}, line 1")) == (2, True)


def test_a_flag_adds_a_model_that_takes_a_strategy_and_reaches_dask_workers(cli, tmp_path):
    options = ["--model", "mine=google-t5/t5-small", "--methods", "mine@truncate", "--no-repair", "--words", 40]
    (summary,) = lines(cli("evaluate", "samples/case-report.txt", *options, "--dask", 1, "--out", tmp_path, "--json"))
    assert summary["methods"]["mine@truncate"]["title"] == "mine (truncated)"
    assert summary["signature"]["own"]["mine"]["source"] == "google-t5/t5-small"
    (result,) = json.loads((tmp_path / "results.jsonl").read_text())["summaries"]
    assert result["strategy"] == "truncate"
    assert 0.2 < result["share_read"] < 0.5
