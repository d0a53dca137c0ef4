"""The set-up and the keys, as a volunteer meets them."""

import cv2
import pytest
from playwright.sync_api import expect

from fifthcard.app.cli import stage as command
from fifthcard.app.store.settings import load_settings
from helpers import AT_ONCE
from pages import heard, press, raise_curtain, scene, tap
from phone import sample, with_a_back

SIZES = (1024, 768), (1366, 768), (1920, 1080)
# Inside a closed <details>, Chromium may give the place that an element had at the last size.
FITS = """() => [...document.querySelectorAll("main *")].filter((each) => each.checkVisibility()).every(
    (each) => each.closest("svg") || each.getBoundingClientRect().right <= innerWidth
)"""


def fits(page):
    for width, height in (*SIZES[1:], SIZES[0]):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(FITS), (width, height)


def test_a_first_run_asks_one_thing_at_a_time_and_a_skipped_check_is_not_forgotten(stage, visit):
    with stage() as address:
        operator = visit(address + "operator")
        expect(operator.get_by_role("heading", name="Who is the assistant?")).to_be_visible()
        fits(operator)
        press(operator, "Skip this step")
        expect(operator.get_by_role("heading", name="Can the camera see the cards?")).to_be_visible()
        expect(operator.locator("#live")).to_be_visible()
        assert operator.locator("main :is(button, input, select):visible").count() <= 6
        for button in ("Yes, next", "Next", "Skip the check", "Start the show"):
            fits(operator)
            press(operator, button)
        expect(operator.locator("#unprepared")).to_be_visible()
        operator.reload()
        expect(operator.locator("#unprepared")).to_be_visible()


def test_the_set_up_is_saved_and_one_screen_holds_the_answer_back(stage, phone, visit):
    with stage(phone.url, "--mute") as address:
        operator = visit(address + "operator")
        press(operator, "Skip this step")
        operator.locator("#camera-more summary").click()
        expect(operator.locator("#live")).to_be_visible()
        box = operator.locator("#viewfinder").bounding_box()
        operator.mouse.move(box["x"] + 0.01 * box["width"], box["y"] + 0.2 * box["height"])
        operator.mouse.down()
        operator.mouse.move(box["x"] + 0.99 * box["width"], box["y"] + 0.8 * box["height"])
        operator.mouse.up()
        press(operator, "Yes, next")
        operator.wait_for_function("() => heard.length === 1")
        press(operator, "Test the sound")
        operator.wait_for_function("() => heard.length === 2")
        press(operator, "Next")
        expect(operator.locator("#check-row img")).to_have_count(5)
        operator.reload()
        phone.show(cv2.flip(with_a_back(sample("row-for-the-check")), -1))
        expect(operator.locator("#verdict")).to_have_text("✓ Good")
        press(operator, "Next")
        operator.get_by_label("At this screen").check()
        press(operator, "Other settings")
        fits(operator)
        operator.get_by_label("Only when I press Space").check()
        press(operator, "Start the show")
        expect(operator.locator("#waiting-for")).to_contain_text("left over")
        expect(operator.locator("#unprepared")).to_be_hidden()

        operator.wait_for_timeout(1500)
        phone.show(cv2.flip(sample("row"), -1))
        expect(operator.locator("#slots")).to_contain_text("10")
        expect(operator.locator("#phase")).to_have_text("Ready")
        assert "queen" not in "".join(operator.received)
        operator.keyboard.press("Space")
        expect(operator.locator("#answer")).to_have_text("The queen of spades")
        assert operator.locator("#show :is(button, select):visible").count() == 3 + 4  # with the row's own
    saved = load_settings().for_camera(phone.url)
    assert (saved["start"], saved["one-screen"], saved["cue"]) == ("right", True, True)
    assert [round(side, 2) for side in saved["region"]] == [0.01, 0.2, 0.99, 0.8]


def test_keys_do_only_what_the_screen_shows(stage, phone, visit):
    phone.show(sample("row"))
    with stage(phone.url, "--start", "left") as address:
        operator, audience = visit(address + "operator"), visit(address)
        scene(audience, "thinking")
        expect(operator.locator("#unopened")).to_be_visible()
        audience.keyboard.press("PageDown")
        expect(audience.locator("body")).to_have_attribute("data-begun", "yes")
        audience.keyboard.press("h")
        expect(operator.locator("#waiting-for")).to_contain_text("at step 1 of 6")
        for tab in ("Set-up", "Act"):
            press(operator, tab)
            expect(operator.locator("#mode")).to_contain_text("show is paused")
            for key in ("PageDown", "d", "e"):
                operator.keyboard.press(key)
        audience.keyboard.press("PageDown")
        expect(audience.locator("#paused")).to_be_visible()
        audience.keyboard.press("Escape")
        expect(operator.locator("#mode")).to_be_hidden()
        assert (heard(audience), operator.locator("#entry").is_visible()) == (0, False)
        assert load_settings().cameras == {}

        operator.bring_to_front()
        operator.keyboard.press("d")
        expect(operator.locator("#notice")).to_contain_text("now read from the other end, the right")
        for is_full in ("true", "false"):
            operator.keyboard.press("f")
            operator.wait_for_function(f"() => Boolean(document.fullscreenElement) === {is_full}")
        operator.keyboard.press("e")
        tap(operator, "JC 8D 10S 2H")
        operator.keyboard.press("Enter")
        expect(operator.locator("#answer")).to_have_text("The two of clubs")
        operator.keyboard.press("e")
        expect(operator.locator("#entry-slots")).to_have_text("Card 1Card 2Card 3Card 4")


def test_with_one_screen_changing_pages_keeps_the_camera_and_the_row(stage, visit, settings_file):
    settings_file.write_text("one-screen = true")
    with stage("--start", "left") as address:
        page = raise_curtain(visit, address)
        scene(page, "thinking")
        sent = len(page.received)
        page.keyboard.press("o")
        expect(page.frame_locator("#other-page").locator("#phase")).to_have_text("Ready")
        page.keyboard.press("o")
        expect(page.locator("#other-page")).to_have_count(0)
        assert not any('"invite"' in text or '"rest"' in text for text in page.received[sent:])
        page.keyboard.press("Space")
        expect(page.locator("#name")).to_have_text("The queen of spades")
        page.wait_for_function("() => heard.length === 2")


def test_an_act_is_renamed_and_deleted_with_its_clips(stage, phone, visit, settings_file):
    acts = settings_file.parent / "acts"
    (acts / "mine").mkdir(parents=True)
    for file in ("mine.toml", "taken.toml", "mine/notes.txt"):
        (acts / file).write_text("")
    with stage(phone.url, *AT_ONCE, "--act", acts / "mine.toml") as address:
        operator = visit(address + "operator")
        press(operator, "Act")
        names = {"../up": "Choose another name, of", "taken": "already", "Mr. Marvel": "", "Zoë & Tom’s": ""}
        for name, problem in names.items():
            operator.get_by_label("Its name").fill(name)
            press(operator, "Rename")
            outcome, words = ("#act-problem", problem) if problem else ("#act-file", f"{name}.toml")
            expect(operator.locator(outcome)).to_contain_text(words)
        operator.on("dialog", lambda dialog: dialog.accept())
        press(operator, "Delete this act")
        expect(operator.locator("#act-choice")).to_have_value("en")
    files = {path.relative_to(acts).as_posix() for path in acts.rglob("*.t*")}
    assert files == {"taken.toml", "deleted/Zoë & Tom’s.toml", "deleted/Zoë & Tom’s/notes.txt"}


@pytest.mark.parametrize("visited", [True, False])
def test_a_restart_opens_no_page_if_one_has_come_back(hall, monkeypatch, visited):
    opened, hall.visited = [], visited
    monkeypatch.setattr(command, "RECONNECTING_S", 0)
    monkeypatch.setattr(command.webbrowser, "open", opened.append)
    command._open_unless_open(hall, "address")
    assert opened == ([] if visited else ["address"])
