"""What the tests in a browser keep doing."""

import time

from playwright.sync_api import expect

from helpers import PATIENCE_S

HUMS_S = (1.6, 0.4)
"""What the microphone hears."""


def scene(page, name):
    expect(page.locator("body")).to_have_attribute("data-scene", name)


def raise_curtain(visit, address):
    audience = visit(address)
    audience.locator("#begin").click()
    return audience


def tap(page, cards, within=".picker"):
    page.bring_to_front()
    for card in cards.split():
        page.locator(f"{within} [data-card='{card}']").click()


def heard(page):
    return len(page.evaluate("heard"))


def drop(page, photo, name="photo.jpg"):
    page.evaluate(
        """([bytes, name]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        [list(photo.read_bytes()), name],
    )


def press(page, button):
    page.bring_to_front()  # behind another it is drawn once a second, and a click waits for two drawings
    page.get_by_role("button", name=button, exact=True).click()


def sent(hall, page, seconds=0.7):
    """What the page has sent goes through its socket to a hall, and then time passes."""
    deadline = time.monotonic() + PATIENCE_S
    while hall.stage._requests.empty():
        assert time.monotonic() < deadline, "the page sent nothing"
        page.wait_for_timeout(10)
    return hall.wait(seconds)


def key(hall, page, name, seconds=0.7):
    page.keyboard.press(name)
    return sent(hall, page, seconds)
