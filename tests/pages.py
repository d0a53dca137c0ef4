"""What the tests in a browser keep doing."""

from playwright.sync_api import expect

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
