"""Keeping a round from the operator's page, and following the stage from a program."""

import json
import zipfile
from http.client import HTTPConnection
from itertools import islice
from urllib.parse import urlsplit

from playwright.sync_api import expect

from fifthcard.app.store.labels import load_labels
from fifthcard.app.store.recordings import load_journal
from helpers import PATIENCE_S, SAMPLES, fifthcard, json_lines
from pages import press, tap


def request(address, path, method="GET", body=None, **headers):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE_S)
    connection.request(method, path, body, headers)
    return connection.getresponse()


def test_a_round_from_the_browsers_camera_is_kept_replayed_put_right_passed_on_and_deleted(
    stage, visit, settings_file, tmp_path
):
    folder = settings_file.with_suffix(".rounds")
    with stage("--start", "left") as address:
        following, operator = map(json.loads, request(address, "/events")), visit(address + "operator")
        operator.on("dialog", lambda dialog: dialog.accept())
        expect(operator.locator("#phase")).to_have_text("Ready")
        for key in " r":
            operator.keyboard.press(key)
        live = [*islice((event for event in following if not event["event"].startswith("camera")), 3)]
        assert [(event["event"], event.get("hidden")) for event in live] == [
            ("ready", None),
            ("announce", "QS"),
            ("repeat", "QS"),
        ]
        expect(operator.locator("#keep-offer")).to_contain_text("People may be in the picture")
        assert not folder.exists()

        operator.keyboard.press("k")
        expect(operator.locator("#just-kept")).to_contain_text("is kept")
        (label,) = load_labels(folder)
        assert json_lines(fifthcard("replay", folder / label.file, "--json").stdout) == live
        assert load_journal(folder / label.file).settings["cue"] == "card"

        operator.locator("#kept-title").click()
        press(operator, "Correct or confirm the cards")
        tap(operator, "8S")
        press(operator, "Save the label")
        expect(operator.locator("#kept-list")).to_contain_text("A person has said so")
        with operator.expect_download() as download:
            operator.locator("#just-kept a").click()
        zipfile.ZipFile(download.value.path()).extractall(tmp_path / "sent")
        done = fifthcard("score", tmp_path / "sent")
        assert (done.returncode, "To see why: fifthcard replay" in done.stdout) == (1, True)

        press(operator, "Delete")
        expect(operator.locator("#kept-title")).to_have_text("Kept rounds (0)")
    assert list(folder.glob("*.avi")) == []


def test_saving_is_switched_on_from_the_page_and_only_a_troubled_round_is_suggested(hall):
    hall.start().show("row")
    assert hall.operator["recorder"]["suggestion"] == ""
    hall.ask("enter", row=["9S", "7C", "4H", "10D"])
    assert hall.operator["recorder"]["suggestion"] == "key"
    hall.ask("save-all", value=True).ask("set-up-camera").show("row-on-wood", 3).recorder.__exit__()
    assert [str(label.rounds[0]["cards"][1]) for label in load_labels(hall.recorder.folder)] == ["7C"]


def test_the_events_and_the_rounds_are_guarded_and_only_kept_rounds_can_be_named(hall, tmp_path):
    (tmp_path / "mine.avi").write_bytes((SAMPLES / "must-wait.avi").read_bytes())
    (tmp_path / "labels.jsonl").write_text('{"file": "mine.avi", "rounds": []}\nbroken\n')
    with hall.start("--save", str(tmp_path)).serving() as address:
        for path in ("/events", "/kept"):
            assert request(address, path, Origin="http://site.example").status == 403
        assert json.load(request(address, "/kept")) == {"rounds": [], "count": 0}
        for method, path in (("DELETE", "mine.avi"), ("GET", "labels.jsonl.zip"), ("PATCH", "..%2Fa")):
            assert request(address, f"/kept/{path}", method, '{"change": "no-answer"}').status == 400
    assert (tmp_path / "mine.avi").exists()


def test_the_replay_page_is_stepped_through(browser, tmp_path):
    fifthcard("replay", SAMPLES / "with-keys.avi", tmp_path / "why.html")
    page = browser.new_page()
    page.goto((tmp_path / "why.html").as_uri())
    page.get_by_role("button", name="key: cue").click()
    expect(page.locator("#proof .lacking")).to_have_text("The first end is known")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#proof .lacking")).to_have_text("The cue is given")
    expect(page.locator("#outlines .trusted")).to_have_count(4)
    assert "%%" not in page.locator("body").inner_text()
    page.close()
