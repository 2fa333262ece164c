"""Every rating here is synthetic."""

import re
import sys

import psutil
import pytest
from playwright.sync_api import expect

from summarizers.methods import registry
from summarizers.study import keys, store
from summarizers.text.samples import ROOT, samples
from tests.browser.harness import printed_link, study_server
from tests.browser.test_corpus import MARKUP, button, cells, download, open_tab, table_file, upload
from tests.browser.test_page import edit, only
from tests.study.synthetic import answered, invented_case, invented_study
from tests.study.test_blinding import added_only, created

PLAIN_STREAMLIT = (
    sys.executable,
    "-m",
    "streamlit",
    "run",
    str(ROOT / "app.py"),
    "--server.headless=true",
    "--server.port",
)
# Faithful, by rater, method and document.
GIVEN = [
    {"lead": (1, 2, 2, 3), "textrank": (3, 4, 4, 3), "reference": (5, 5, 4, 5)},
    {"lead": (1, 2, 3, 3), "textrank": (3, 4, 5, 3), "reference": (5, 5, 4, 4)},
]
NEVER_PAUSE = """() => {
  const wait = setTimeout;
  setTimeout = (then, ms, ...rest) => wait(then, ms > 250 ? 1e6 : ms, ...rest);
}"""
BROKEN_WORDS = """(form) => [...form.querySelectorAll(".options label")].flatMap(({ lastChild: text }) =>
  [...text.data.matchAll(/\\w+/g)].filter((word) => {
    const range = new Range();
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    return range.getClientRects().length > 1 || range.getBoundingClientRect().right > innerWidth;
  }).map(String))"""


def organisers_link(server):
    return keys.link(server.url, keys.ORGANISER, keys.organiser_key())


def rater_link(server, study):
    number = store.add(study)
    return number, keys.link(server.url, keys.RATER, store.progress(number)[0].key)


def tap(page, question, option):
    page.get_by_role("radiogroup", name=question).get_by_role("radio", name=option).check()


def status(page):
    return page.locator(".rating .status")


def choose_lead_and_textrank(page, view):
    only(page, "lead", "textrank", view=view)


def set_up_a_study(page):
    chosen = [samples()[name] for name in ("case-report", "discharge-summary", "news-item", "radiology-report")]
    open_tab(page, "Many documents")
    upload(page, table_file("notes.csv", [{"source": s.text, "reference": s.reference} for s in chosen]))
    choose_lead_and_textrank(page, "corpus")
    button(page, "Run on all documents").click()
    button(page, "XLSX").wait_for()
    open_tab(page, "Rating studies")
    expect(page.get_by_text("Creating a study stores its documents")).to_be_visible()
    page.get_by_label("Name of the study").fill(f"Lead against TextRank {MARKUP}")
    page.get_by_label("Raters, one a line").fill(f"Synthetic one\nSynthetic {MARKUP}")
    page.get_by_text("Rubric: what raters are asked").click()
    expect(page.get_by_text("The default rubric has not been validated")).to_be_visible()
    for number in (1, 2, 3, 5):
        page.locator(f".st-key-study-Question-{number} input").fill("")
    page.locator(".st-key-study-Prompt-0 input").fill(MARKUP)
    button(page, "Create the study").click()
    expect(page.get_by_text(f"Synthetic {MARKUP}", exact=True)).to_be_visible()
    expect(page.get_by_text("?rate=")).to_have_count(2)
    return page.get_by_text("?rate=").all_inner_texts()


def finish(page, study, given):
    """Knows each summary by its text alone, so the stored order is checked too."""
    written = {" ".join(c.sentences): (n, *c.methods) for n, case in enumerate(study.cases) for c in case.candidates}
    for position in range(1, 5):
        expect(page.get_by_role("heading", name=f"Document {position} of 4")).to_be_visible()
        expect(page.locator("input:checked")).to_have_count(0)
        scores = {}
        for letter, text in zip("ABC", page.locator(".summary").all_text_contents(), strict=True):
            document, method = written[text.strip()]
            scores[letter] = given[method][document]
            tap(page, f"Summary {letter}: Faithful", str(scores[letter]))
            tap(page, f"Summary {letter}: Harm", "Serious" if scores[letter] == 1 else "None")
        top = [letter for letter, score in scores.items() if score == max(scores.values())]
        tap(page, "Best of the set", re.compile(f"^{top[0] if len(top) == 1 else 'No clear best'}$"))
        button(page, "Next" if position < 4 else "Finish").click()
    expect(page.get_by_text("All done")).to_be_visible()


def test_two_raters_finish_a_study_and_the_results_are_those_worked_out_separately(site, visit):
    organiser = visit(organisers_link(site))
    links = set_up_a_study(organiser)
    number = max(store.plans())
    study = store.load(number)
    for link, given, device in zip(links, GIVEN, ({}, {"viewport": {"width": 820, "height": 1100}}), strict=True):
        finish(visit(link.strip(), **device), study, given)
    button(organiser, "Unblind and show results").click()
    expect(organiser.get_by_text("too little data")).to_be_visible()
    # Totals of 17, 29 and 37 over 8 ratings. The reference is best 6 times, TextRank once, and once there is a tie.
    for method, mean, wins in (("Lead", "2.12", "0%"), ("TextRank", "3.62", "12%"), ("Reference", "4.62", "75%")):
        expect(cells(organiser, "Mean rating", method)).to_have_text(["4", mean, wins])
    expect(cells(organiser, "Harm:", "Lead")).to_have_text(["6", "0", "2"])
    studies = organiser.get_by_role("tabpanel", name="Rating studies")
    open_tab(studies, "Differences")
    expect(cells(organiser, "Faithful: paired", "Lead − TextRank")).to_have_text(["-1.50", "0 / 1 / 3", "too few"])
    # The values 1 to 5 are given 2, 3, 7, 6 and 6 times, and the raters differ on 2-3 once and on 4-5 twice:
    # alpha = 1 - 23 * (5² + 2 * 6²) / (24 * 1084.5) = 0.914, where 1084.5 is the mid-ranks' sum of squares.
    open_tab(studies, "Agreement")
    expect(cells(organiser, "alpha", "Faithful")).to_have_text(["12", "0.91", "75%"])
    assert download(organiser, "CSV").count(b'"Faithful"') == 24

    archive = {"name": "study.json", "mimeType": "application/json", "buffer": download(organiser, "Export the study")}
    finished = store.load(number)
    organiser.get_by_text("Import a study").click()
    organiser.locator(".st-key-study-file input[type=file]").set_input_files(archive)
    button(organiser, "Import").dblclick(delay=30)
    button(organiser, "Unblind and show results").wait_for()
    assert store.load(number + 1) == finished and max(store.plans()) == number + 1
    organiser.get_by_role("button", name="Delete").click()
    button(organiser, "Delete for good").click()
    expect(organiser.get_by_text(links[0].strip())).to_be_visible()
    assert max(store.plans()) == number
    assert not re.search(f"{keys.organiser_key()}|rate=|Synthetic|warfarin", site.log)


def test_nothing_that_names_a_method_reaches_a_rater(site, visit):
    number, link = rater_link(site, invented_study(2, ["Synthetic", "Someone else"], "Lead against TextRank"))
    page = visit(f"{link}&{keys.ORGANISER}=")
    tap(page, "Summary A: Faithful", "4")
    button(page, "Next").click()
    expect(status(page)).to_have_text("Saved · 18 to answer")
    button(page, "Skip for now").click()
    expect(page.get_by_role("heading", name="Document 2 of 2")).to_be_visible()
    received = b"".join(page.frames_seen).decode(errors="replace")
    assert "amoxicillin" in received
    seen = received + page.locator("body").inner_html() + page.locator(".rating").inner_html()
    names = "|".join(re.escape(name) for m in registry.METHODS.values() for name in (m.name, m.title))
    telling = rf"\b(?:{names}|reference|extractive|abstractive|rouge\w*|flagged|seconds|Someone else)\b"
    assert not re.findall(telling, seen.replace("Math.random()", ""), re.I)
    assert store.progress(number)[1].key not in seen and keys.organiser_key() not in seen
    expect(page.get_by_role("tab")).to_have_count(0)


def test_a_rater_can_go_back_close_the_tab_and_go_on(site, visit):
    _, link = rater_link(site, invented_study([invented_case(n, f"Patient {{}} {MARKUP}") for n in range(2)]))
    page = visit(link, has_touch=True, viewport={"width": 820, "height": 1100})
    expect(page.get_by_label("Source")).to_contain_text(MARKUP)
    page.locator(".sentence").first.tap()
    page.get_by_role("checkbox", name="Negation").tap()
    page.get_by_label("Comment").press_sequentially(f"cr {MARKUP}")
    button(page, "Next").tap()
    button(page, "Skip for now").tap()
    button(page, "Back").tap()
    expect(page.get_by_label("Comment")).to_have_value(f"cr {MARKUP}")
    tap(page, "Summary B: Harm", "Minor")
    expect(status(page)).to_contain_text("Saved")
    page.close()
    page = visit(link)
    expect(page.get_by_role("radio", name="Minor", exact=True).nth(1)).to_be_checked()
    expect(page.locator(".tagged")).to_have_count(1)


def test_a_visitor_without_the_key_sees_no_study(site, visit):
    _, link = rater_link(site, invented_study(name="Hidden study"))
    for address in (site.url, link.replace(f"{keys.RATER}=", f"{keys.ORGANISER}=")):
        page = visit(address)
        open_tab(page, "Rating studies")
        expect(page.get_by_text("open with the organiser's link")).to_be_visible()
        assert not re.search(b"Hidden study|rate=|Import a study|New study", b"".join(page.frames_seen))
    expect(visit(link[:-1]).get_by_role("alert")).to_contain_text("does not open a study")


def test_the_printed_link_works_once_and_leaves_no_key_behind(site, visit):
    _, link = rater_link(site, invented_study())
    page = visit(printed_link(site))
    page.reload()
    open_tab(page, "Rating studies")
    expect(page.get_by_text(link)).to_be_visible()
    assert page.url == f"{site.url}/" and keys.organiser_key() not in str(page.context.cookies())
    assert "organiser" not in page.evaluate("document.cookie")
    page.get_by_role("button", name="Address in the links").click()
    page.get_by_label("Where raters reach this server").fill(organisers_link(site).replace("127.0.0.1", "localhost"))
    page.keyboard.press("Enter")
    expect(page.get_by_text(link.replace("127.0.0.1", "localhost"), exact=True)).to_be_visible()
    second = visit(printed_link(site))
    open_tab(second, "Rating studies")
    expect(second.get_by_text("open with the organiser's link")).to_be_visible()


@pytest.mark.parametrize("label", ["Export the study", "CSV"])
def test_an_open_tab_downloads_nothing_once_the_key_is_renewed(site, visit, label):
    store.add(answered(invented_study(), lambda *_: 2))
    page, fetched = visit(organisers_link(site)), []
    open_tab(page, "Rating studies")
    button(page, "Unblind and show results").click()
    button(page, "CSV").wait_for()
    assert b"Synthetic" in download(page, label)
    keys.organiser_key(renew=True)
    page.on("request", lambda request: "/media/" in request.url and fetched.append(request.url))
    refusals = site.log.count("MediaFileStorageError")
    button(page, label).click()
    expect(page.get_by_text("open with the organiser's link")).to_be_visible()
    while site.log.count("MediaFileStorageError") == refusals and not fetched:
        page.wait_for_timeout(50)
    assert not fetched


def test_the_form_outlives_a_new_comparison_and_a_double_click_makes_one_study(site, visit):
    page = visit(organisers_link(site))

    def compare_samples(*methods):
        open_tab(page, "Many documents")
        for method in methods:
            page.locator(".st-key-corpus-methods-summary").get_by_role("button", name=method).click()
        button(page, "Run on all documents").click()
        expect(page.locator(".st-key-corpus-methods")).to_contain_text("Lead")
        expect(page.get_by_text("of earlier documents")).to_have_count(0)
        open_tab(page, "Rating studies")

    open_tab(page, "Many documents")
    only(page, "textrank", view="corpus")
    button(page, "Try the 6 samples").click()
    expect(page.get_by_text("Read 6 documents")).to_be_visible()
    compare_samples("Lead")
    page.get_by_label("Name of the study").fill("Pain")
    page.get_by_label("Raters, one a line").fill("Ann, Bo, Cy")
    page.get_by_role("button", name="Remove Reference").click()
    page.get_by_text("Rubric: what raters are asked").click()
    expect(options := page.locator(".st-key-study-Options-0 input")).to_have_value(re.compile("Mostly wrong"))
    options.click()
    options.fill("0 to 10")
    page.keyboard.press("Enter")
    expect(page.get_by_text("3 raters: Ann · Bo · Cy")).to_be_visible()
    compare_samples("TextRank")
    expect(page.get_by_text("As last compared. The first starts")).to_be_visible()
    expect(page.get_by_label("Name of the study")).to_have_value("Pain")
    button(page, "Create the study").dblclick(delay=30)
    expect(page.get_by_text("?rate=")).to_have_count(3)
    (number,) = store.plans()
    plan = store.plans()[number]
    assert (list(plan.methods), plan.rubric.questions[0].own_numbers) == (["lead"], tuple(range(11)))

    rater = visit(page.get_by_text("?rate=").first.inner_text())
    tap(rater, "Summary A: Faithful", re.compile("^0$"))
    rater.get_by_label("Comment").fill(f"A is too long {MARKUP}")
    expect(status(rater)).to_contain_text("Saved")
    button(page, "Unblind and show results").click()
    expect(cells(page, "Mean rating", "Lead")).to_have_text(["1", "0.00"])
    open_tab(page, "Comments")
    expect(page.get_by_role("table", name="Every comment").get_by_role("cell")).to_have_text(
        ["Ann", "A: Lead", f"A is too long {MARKUP}"]
    )
    assert max(store.plans()) == number


def test_a_stale_tab_catches_up_and_adds_to_the_comment(site, visit):
    number, link = rater_link(site, invented_study())
    first, stale = visit(link), visit(link)
    status(stale).wait_for()
    tap(first, "Summary A: Faithful", "4")
    first.get_by_label("Comment").fill("From the first.")
    expect(status(first)).to_contain_text("Saved")
    stale.get_by_label("Comment").press_sequentially("From the second.")
    expect(stale.get_by_label("Comment")).to_have_value("From the first.\nFrom the second.")
    expect(stale.locator('[name="A.q0"][value="4"]')).to_be_checked()
    tap(stale, "Summary A: Faithful", "2")
    expect(status(stale)).to_contain_text("Saved")
    assert store.load(number).raters[0].queue[0].answers == {"A.q0": 2, "comment": "From the first.\nFrom the second."}
    first.evaluate("dispatchEvent(new Event('focus'))")
    expect(first.locator('[name="A.q0"][value="2"]')).to_be_checked()


def test_a_comment_is_saved_word_by_word_and_options_keep_their_words_whole_on_a_phone(site, visit):
    number, link = rater_link(site, invented_study())
    page = visit(link, viewport={"width": 390, "height": 800})
    status(page).wait_for()
    assert page.locator(".rating").evaluate(BROKEN_WORDS) == []
    page.evaluate(NEVER_PAUSE)
    page.get_by_label("Comment").press_sequentially("The dose is wro")
    for _ in range(600):
        if (comment := store.load(number).raters[0].queue[0].answers.get("comment", "")).startswith("The dose is"):
            break
        page.wait_for_timeout(50)
    assert comment.startswith("The dose is")


def test_one_person_rates_blind_before_the_names_are_revealed_and_nothing_is_stored(site, visit):
    page = visit(site.url)
    choose_lead_and_textrank(page, "single")
    button(page, "Rate blind first").click()
    first = page.locator(".sentence").first.text_content()
    tap(page, "Summary A: Faithful", "2")
    assert b"data-method" not in b"".join(page.frames_seen)
    button(page, "Reveal the methods").click()
    expect(cells(page, "Your blind ratings", "A").nth(1)).to_have_text("2")
    method = cells(page, "Your blind ratings", "A").first.text_content().lower()
    expect(page.locator(f'[data-method="{method}"] li').first).to_contain_text(first)
    edit(page)
    button(page, "Rate blind first").click()
    expect(status(page)).to_have_text("13 to answer")
    page.evaluate("() => { const [gone] = ratingSittings.values(); gone.post(gone.sent) }")  # as a slow reply makes it
    tap(page, "Summary A: Faithful", "3")
    button(page, "Reveal the methods").click()
    expect(cells(page, "Your blind ratings", "A").nth(1)).to_have_text("3")
    assert "KeyError" not in site.log
    assert not store.plans()


def test_blinding_keeps_a_goal_a_goal_and_shows_no_markdown(site, visit):
    note = "She has atrial fibrillation and takes warfarin 5 mg daily. She walks well.\n\nAim: INR 2-3"
    answer = "| Drug | Dose |\n|---|---|\n| Warfarin | 5 mg |\n\n> She [walks](https://a.example) well.\n\nAim: INR 2-3"
    _, link = rater_link(site, created(added_only(answer, note)))
    expect(visit(link).locator(".summary")).to_have_text("Drug: Warfarin; Dose: 5 mg. She walks well. Aim: INR 2-3.")


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of another process's files")
def test_a_full_disk_gives_a_message_and_keeps_the_form(site, visit):
    number, link = rater_link(site, invented_study())
    page, process = visit(link), psutil.Process(site.process.pid)
    status(page).wait_for()
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    try:
        tap(page, "Summary A: Faithful", "4")
        page.get_by_label("Comment").fill("Synthetic")
        button(page, "Next").click()
        button(page, "Skip for now").click()
        expect(page.get_by_role("alert")).to_contain_text(re.compile("disk .* is full.*not saved yet"))
        expect(page.get_by_role("heading", name="Document 1 of 2")).to_be_visible()
        expect(page.locator("input:checked")).to_have_count(1)
        expect(page.get_by_label("Comment")).to_have_value("Synthetic")
        assert store.load(number).raters[0].queue[0].answers == {}
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
    expect(page.get_by_role("alert")).to_be_hidden()
    assert store.load(number).raters[0].queue[0].answers == {"A.q0": 4, "comment": "Synthetic"}


def test_a_killed_server_loses_no_answer(tmp_path, visit):
    with study_server(tmp_path, PLAIN_STREAMLIT) as server:
        assert printed_link(server).startswith(f"{server.url}/?organiser=")
        number, link = rater_link(server, invented_study())
        page = visit(link)
        tap(page, "Summary A: Faithful", "4")
        expect(status(page)).to_contain_text("Saved")
        server.process.kill()
        assert store.load(number).raters[0].queue[0].answers == {"A.q0": 4}
    page.locator('[name="B.q0"][value="2"]').dispatch_event("click")
    expect(status(page)).to_contain_text("Not saved")
    with study_server(tmp_path, port=server.port):
        expect(status(page)).to_have_text("Saved · 17 to answer", timeout=120_000)
        assert store.load(number).raters[0].queue[0].answers == {"A.q0": 4, "B.q0": 2}
