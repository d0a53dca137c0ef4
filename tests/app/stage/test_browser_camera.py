"""The browser as the stage's camera. Chromium's fake one shows the sample row."""

import base64
import json
import time

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from fifthcard.app.recording.recorder import Recorder
from fifthcard.app.show.commands import Key
from fifthcard.app.stage.cameras.browser import BrowserCamera
from fifthcard.app.stage.choices import Choices
from fifthcard.app.stage.stage import Stage
from fifthcard.app.store.settings import load_settings
from fifthcard.vision.sources.frames import Frame
from hall import CAMERA
from helpers import AT_ONCE
from pages import press, raise_curtain, scene

# Keeps each track that the page opens, and fails as `window.failure` says.
SPY = """
window.tracks = [];
window.locks = 0;
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wanted) => {
  if (window.failure) throw new DOMException("", window.failure);
  const stream = await open(wanted);
  tracks.push(...stream.getTracks());
  return stream;
};
navigator.wakeLock.request = async () => ({ released: !++window.locks });
"""
UNFOCUSED_WITH_A_BUSY_DEFAULT = """{
  const open = navigator.mediaDevices.getUserMedia;
  navigator.mediaDevices.enumerateDevices = () => new Promise(() => null);
  navigator.mediaDevices.getUserMedia = (wanted) =>
    wanted.video.deviceId ? open(wanted) : Promise.reject(new DOMException("", "NotReadableError"));
}"""


def spied(visit, address, failure=""):
    page = visit("about:blank")
    page.add_init_script(f"{SPY} window.failure = '{failure}';")
    page.goto(address)
    return page


def sees_the_row(operator):
    expect(operator.locator("#outlines polygon")).to_have_count(4)
    expect(operator.locator("#no-source")).to_be_hidden()
    expect(operator.locator("#answer")).to_have_text("The queen of spades")
    expect(operator.locator("#tally")).to_contain_text("1 round,")


def test_it_outlasts_a_reload_an_unplugging_and_a_restart(stage, visit):
    with stage(*AT_ONCE) as address:
        operator = spied(visit, address + "operator")
        sees_the_row(operator)
        operator.reload()
        sees_the_row(operator)
        operator.wait_for_function("() => tracks.length")
        operator.evaluate("window.failure = 'NotReadableError'; tracks.at(-1).stop()")
        expect(operator.locator("#problem")).to_contain_text("Close any other program")
        operator.evaluate("window.failure = ''")
        sees_the_row(operator)
    expect(operator.locator("#offline")).to_be_visible()
    assert operator.evaluate("tracks.every((track) => track.readyState === 'ended')")
    with stage(*AT_ONCE, port=address.split(":")[2].strip("/")):
        expect(operator.locator("#offline")).to_be_hidden()
        operator.wait_for_function("() => tracks.at(-1).readyState === 'live'")
        sees_the_row(operator)


def test_a_refusal_gives_the_remedy_and_a_click_asks_again(stage, visit):
    with stage(*AT_ONCE) as address:
        operator = spied(visit, address + "operator", "NotAllowedError")
        expect(operator.locator("#problem")).to_contain_text("Click the icon")
        operator.evaluate("window.failure = ''")
        operator.locator("h1").click()
        sees_the_row(operator)


def test_the_audiences_page_takes_the_camera_over_only_if_the_browser_will_not_ask(stage, visit):
    with stage(*AT_ONCE) as address:
        audience, operator = visit("about:blank"), spied(visit, address + "operator")
        audience.add_init_script(f"{SPY} navigator.permissions.query = async () => window.permission;")
        audience.goto(address)
        sees_the_row(operator)
        assert (audience.evaluate("locks"), operator.evaluate("locks")) == (1, 1)
        operator.close()
        while sum('"may_ask": false' in text for text in audience.received) < 2:
            audience.wait_for_timeout(100)
        assert audience.evaluate("tracks.length") == 0
        audience.evaluate("window.permission = { state: 'granted' }")
        audience.wait_for_function("() => tracks.some((track) => track.readyState === 'live')")
        sees_the_row(spied(visit, address + "operator"))
        audience.wait_for_function("() => tracks.every((track) => track.readyState === 'ended')")


def test_the_saved_camera_opens_though_none_is_listed_and_the_default_is_busy(stage, visit):
    with stage(*AT_ONCE) as address:
        operator = spied(visit, address + "operator")
        sees_the_row(operator)
        operator.add_init_script(UNFOCUSED_WITH_A_BUSY_DEFAULT)
        operator.reload()
        operator.wait_for_function("() => tracks.length")
        sees_the_row(operator)
        expect(operator.locator("#live")).to_be_visible()


def test_the_operator_sees_the_pages_own_frames_but_the_demos_in_the_demo(stage, visit):
    with stage(*AT_ONCE) as address:
        operator = spied(visit, address + "operator")
        sees_the_row(operator)
        operator.route("**/live.jpg", lambda route: route.fulfill(status=204))
        operator.wait_for_timeout(300)
        expect(operator.locator("#live")).to_be_visible()
        operator.get_by_role("button", name="Watch a demo", include_hidden=True).first.dispatch_event("click")
        expect(operator.locator("#live")).to_be_hidden()


def test_direction_is_saved_for_the_camera_and_a_stream_can_take_its_place(stage, visit, phone):
    with stage() as address:
        operator = spied(visit, address + "operator")
        expect(operator.locator("#watching")).to_contain_text("Watching")
        name = operator.locator("#watching").text_content().removeprefix("Watching ")[:-1]
        press(operator, "Other settings")
        operator.locator("#start").select_option("right")
        expect(operator.locator("#direction")).to_contain_text("starts at the right.")
        assert load_settings().for_camera(name)["start"] == "right"
        press(operator, "Set-up")
        press(operator, "Skip this step")
        operator.locator("#camera-more summary").click()
        operator.locator("#stream-address").fill(phone.url.removeprefix("http://"))
        operator.get_by_role("button", name="Use", exact=True).click()
        expect(operator.locator("#direction")).to_contain_text("not known yet")
        operator.wait_for_function("() => tracks.every((track) => track.readyState === 'ended')")
        operator.get_by_role("button", name="Use the browser's cameras").click()
        expect(operator.locator("#direction")).to_contain_text("starts at the right.")
        assert "camera" not in load_settings().general
        operator.get_by_role("button", name="Go to the show").click()
        expect(operator.locator("#unprepared")).to_be_hidden()


def test_one_screen_has_the_camera_and_says_when_the_program_has_stopped(stage, visit, settings_file):
    settings_file.write_text("one-screen = true")
    with stage() as address:
        page = raise_curtain(visit, address)
        scene(page, "thinking")
        page.keyboard.press("Space")
        expect(page.locator("#headline")).to_have_text("Which card is first? Press 1 or 2")
        page.keyboard.press("1")
        expect(page.locator("#name")).to_have_text("The queen of spades")
    page.wait_for_function(
        "() => (document.body.click() ?? true) && !document.getElementById('offline').hidden"
    )
    page.keyboard.press("o")
    assert page.locator("#other-page").count() == 0


def reply(camera, cameras, size=(48, 64), **fields):
    jpeg = base64.b64encode(cv2.imencode(".jpg", np.zeros((*size, 3), np.uint8))[1]).decode()
    listed = [{"id": each, "label": label} for each, label in cameras.items()]
    camera.deliver(json.dumps({"cameras": listed, "jpeg": jpeg, **fields}), time.perf_counter())
    return camera.next_item(True)


def test_a_camera_with_a_no_break_space_in_its_name_is_used():
    camera = BrowserCamera(None)
    assert isinstance(reply(camera, {"a": "Caméra FaceTime\N{NO-BREAK SPACE}HD"}, id="a"), Frame)
    assert camera.camera_name == "Caméra FaceTime HD"


def test_it_keeps_to_its_camera_and_finds_it_again_by_name():
    camera = BrowserCamera("Logitech C920")
    both = {"a": "Built-in", "b": "Logitech C920 (046d:082d)"}
    assert not isinstance(reply(camera, both, id="a"), Frame)
    assert camera.wanted_id == "b"
    assert isinstance(reply(camera, both, id="b"), Frame)
    assert "'Logitech C920' is not plugged in" in reply(camera, {"a": "Built-in"}, problem="missing").fault
    reply(camera, {"a": "Built-in", "c": "Logitech C920"}, problem="missing")
    assert camera.wanted_id == "c"


@pytest.mark.parametrize(
    "fields",
    [{"size": (1081, 1920)}, {"jpeg": "not base 64"}, {"jpeg": "AAAA"}, {"jpeg": 5}, {"problem": []}],
)
def test_a_frame_that_is_too_large_or_damaged_is_refused(fields):
    assert "larger than 1920 x 1080" in reply(BrowserCamera(None), {"a": "Built-in"}, id="a", **fields).fault


def test_a_direction_that_is_changed_before_the_first_frame_is_saved_with_the_last_camera(hall):
    hall.start_as_shipped().ask("set", name="start", value="left")
    Stage(Choices({}), BrowserCamera(None), False, Recorder()).press(Key.REVERSE)
    assert load_settings().for_camera(CAMERA)["start"] == "right"
