from summarizers.study import store
from tests.browser.firefox import firefox
from tests.browser.test_study import BROKEN_WORDS, rater_link
from tests.study.synthetic import invented_study

FORM = "[...document.querySelectorAll('*')].map((each) => each.shadowRoot?.querySelector('.rating')).find(Boolean)"


def part(selector):
    return f"{FORM}.querySelector(`{selector}`)"


def test_a_rater_answers_tags_comments_and_comes_back(site, tmp_path):
    number, link = rater_link(site, invented_study())
    with firefox(tmp_path) as browser:
        browser.open(link, 390, 800)
        for selector in ("[name='A.q0'][value='4']", ".sentence", "[name='A.s0.t1']", "textarea"):
            browser.click(part(selector))
        browser.type("Too short")
        browser.wait_for(f"({BROKEN_WORDS})({FORM}).length === 0")
        browser.click(part("[value=next]"))
        browser.wait_for(f"{FORM}.getRootNode().activeElement.name === 'A.q1'")
        browser.click(part("[value=skip]"))
        browser.wait_for(f"{part('h2')}.textContent === 'Document 2 of 2'")
        assert store.load(number).raters[0].queue[0].answers == {"A.q0": 4, "A.s0.t1": 1, "comment": "Too short"}
        browser.open(link, 1280, 800)
        browser.wait_for(f"{part('textarea')}.value === 'Too short' && {part('.tagged')}")
        browser.wait_for(f"{part('.status')}.textContent === 'Saved · 18 to answer'")
