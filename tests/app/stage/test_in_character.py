"""The audience's page itself, through every phase of a show."""

import re

import cv2
from playwright.sync_api import expect

from fifthcard.app.act.act import BLANK
from fifthcard.app.act.loading import shipped_act
from fifthcard.app.act.sounds import seconds_of
from fifthcard.protocol import DECK, Trick
from pages import key, raise_curtain, scene, sent
from phone import sample, swapped, with_the_fifth

# All that could be seen or read out, whether or not it is showing just now.
ALL_WORDS = """() => [document.title, ...[...document.querySelectorAll("body *")].flatMap((node) => [
  ...[...node.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE).map((child) => child.data),
  ...["alt", "title", "aria-label"].map((name) => node.getAttribute(name) ?? ""),
])].join(" ")"""
TOO_TALL = """async (names) => {
  const { fontIsReady, setFitted } = await import("/audience/fitting.js");
  await fontIsReady;
  const [name, text] = [document.getElementById("name"), document.createRange()];
  for (const node of document.querySelectorAll("#show > *")) node.style.transition = "none";
  return names.filter((words) => {
    setFitted(name, words);
    text.selectNodeContents(name);
    return text.getBoundingClientRect().bottom > document.getElementById("row").getBoundingClientRect().top;
  });
}"""


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


def phases(hall, page, act):
    """Plays a show, and yields in each phase."""

    def says(line, clip=None):
        expect(page.locator("#headline")).to_have_text(act.say(line))
        if clip:
            seconds = seconds_of(act.clips[clip])
            page.wait_for_function(f"() => heard.some((each) => Math.abs(each - {seconds}) < 0.08)")

    def explains():
        key(hall, page, "h", 0.1)
        while panel := hall.audience["panel"]:
            expect(page.locator("#lesson-place")).to_have_text(panel["place"])
            yield
            hall.ask("cue", 0.1)
        hall.wait(2)

    yield
    hall.show("row", 1.3)
    says("build-up.black", "build-up-black")
    expect(page.locator("#deck > :not(.out)")).to_have_count(26)
    yield
    key(hall, page, "r")
    key(hall, page, "PageDown")
    says("build-up.S", "build-up-S")
    expect(page.locator("#deck > :not(.out)")).to_have_count(13)
    yield
    key(hall, page, "PageDown")
    scene(page, "named")
    expect(page.locator("#hidden-face")).to_have_text(act.signs["Q"] * 2 if act.signs["Q"] != "Q" else "")
    yield
    key(hall, page, "p")
    expect(page.locator("#seen")).to_be_visible()
    yield
    hall.ask("peek").show("five-cards")
    says("show.celebration", "fanfare")
    yield
    yield from explains()

    hall.ask("set", name="build-up", value=False).lay(swapped(sample("row")))
    hall.show(with_the_fifth(swapped(sample("row"))), 2)
    says("mishaps.right-suit", "mishap-right-suit")
    expect(page.locator("#hidden")).to_be_hidden()
    yield
    yield from explains()
    for mishap in ("joker", "impossible", "too-many"):
        if mishap == "too-many":
            hall.show(cv2.flip(sample("five-cards"), -1), 2)
        else:
            hall.lay(mishap, 3)
        says(f"mishaps.{mishap}", f"mishap-{mishap}")
        yield
    for name, is_black in (("b", True), (".", False)):
        key(hall, page, name)
        expect(page.locator("#blackout")).to_be_visible(visible=is_black)

    hall.show("bare-table").ask("set", name="play", value="assistant").wait(3.5).show("five-cards")
    scene(page, "advice")
    yield
    hall.show("row", 4)
    scene(page, "laid")
    yield
    hall.ask("set", name="play", value="coach").ask("enter", row=["9S", "6C", "4H", "10D", "QS"]).ask("cue")
    for _ in range(3):
        expect(page.locator("#lesson-place")).to_have_text(hall.ask("cue").audience["panel"]["place"])
        yield
    hall.show("bare-table", 0.1).ask("set", name="play", value="magician")
    hall.ask("set", name="method", value="berlekamp").ask("enter", row=["QH", "AD", "3S", "7C"])
    yield from explains()

    hall.ask("set", name="method", value="cheney").ask("set", name="one-by-one", value=True)
    hall.show_in_turn("9S 4H")
    expect(page.locator("#row img")).to_have_count(2)
    yield
    key(hall, page, "Backspace")
    expect(page.locator("#row img")).to_have_count(1)
    hall.show_in_turn("6C 4H 10D")
    scene(page, "named")
    yield

    hall.ask("set-up-camera")
    key(hall, page, "Space")
    expect(page.locator("#paused")).to_be_visible()
    yield
    hall.ask("demo")
    expect(page.locator("#demo")).to_be_visible()
    yield


def test_a_whole_show_has_no_word_that_is_not_its_acts(hall, visit):
    act = shipped_act(language := "fr")
    own = words_in(" ".join(BLANK.sub(" ", line) for line in act.lines.values()))
    with hall.start("--language", language, "--build-up-on-cue").serving() as address:
        curtain = visit(address)
        expect(curtain.locator("#begin")).to_have_text(act.say("show.begin"))
        assert (
            curtain.locator("#overture").inner_text().split()
            == " ".join(map(act.say, ("show.title", "show.begin", "page.operator"))).split()
        )
        curtain.close()
        page = raise_curtain(visit, address)
        for _ in phases(hall, page, act):
            assert words_in(page.evaluate(ALL_WORDS)) <= own


def test_no_cards_name_runs_into_the_row(hall, visit):
    acts = map(shipped_act, ("en", "fr", "es"))
    names = [act.answer(Trick((), card)) for act in acts for card in DECK]
    with hall.start().show("row").serving() as address:
        page = raise_curtain(visit, address)
        scene(page, "named")
        for width, height in ((1024, 768), (1920, 1080)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(TOO_TALL, names) == []


def test_the_overlay_keeps_to_the_lower_third(hall, visit):
    with hall.start().show("row").serving() as address:
        page = visit(address + "overlay")
        page.set_viewport_size({"width": 1920, "height": 1080})
        for name, shown in (
            ("repeat", "#show"),
            ("how", "#lesson"),
            ("peek", "#peek"),
            ("celebrate", "#show"),
        ):
            hall.ask(name)
            expect(page.locator(shown)).to_be_visible()
            assert page.locator(shown).bounding_box()["y"] >= 720
        expect(page.locator("#rays")).to_be_hidden()


def test_a_list_that_has_kept_the_focus_does_not_swallow_the_cue(hall, visit):
    with hall.start("--cue").ask("perform").show("row").serving() as address:
        operator = visit(address + "operator")
        operator.locator("#show-more summary").click()
        operator.locator("#build-up").focus()
        assert key(hall, operator, "Space").heard == ["QS"]


def test_the_overlay_marks_the_card_to_hide_and_shows_the_coin(hall, visit):
    with hall.start("--play", "assistant", "--method", "berlekamp").show("five-cards").serving() as address:
        page = visit(address + "overlay")
        page.set_viewport_size({"width": 1920, "height": 1080})
        for part in ("#hide", "#toss"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
            assert page.locator(part).bounding_box()["y"] >= 720


def test_a_clicker_neither_leaves_full_screen_nor_minds_the_keyboards_layout(hall, visit):
    with hall.start().serving() as address:
        page = raise_curtain(visit, address)
        page.wait_for_function("() => document.fullscreenElement")
        page.keyboard.press("F5")
        key(hall, page, "Escape")
        page.dispatch_event("body", "keydown", {"key": ":", "code": "Period"})
        sent(hall, page, 0)
        assert (
            hall.wait(0.1).audience["blackout"],
            page.evaluate("Boolean(document.fullscreenElement)"),
        ) == (True, True)


def test_the_operators_page_holds_the_answer_back_once_it_has_shared_a_screen(hall, visit):
    with hall.start("--cue").show("row").serving() as address:
        page = visit(address + "operator")
        expect(page.locator("#answer")).to_have_text("The queen of spades")
        page.keyboard.press("o")
        page.reload()
        expect(page.frame_locator("#other-page").locator("#row img")).to_have_count(4)
        page.keyboard.press("o")
        expect(page.locator("#answer")).to_be_empty()
        expect(page.locator("#cue")).to_contain_text("Name the card")
        key(hall, page, "Space")
        expect(page.locator("#answer")).to_have_text("The queen of spades")
        expect(page.locator("#cue")).to_be_hidden()


def test_a_lead_in_that_cannot_be_fetched_does_not_silence_the_card(hall, visit):
    with hall.start().serving() as address:
        page = visit("about:blank")
        page.route("**/voice/lead-in", lambda route: route.abort())
        page.goto(address)
        page.locator("#begin").click()
        page.wait_for_timeout(200)
        hall.ask("enter", row=["9S", "6C", "4H", "10D"])
        page.wait_for_function("() => heard.length === 1")
