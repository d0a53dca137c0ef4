"""`check`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict, replace

from fifthcard.app.check.conditions import Conditions, Finding
from fifthcard.app.check.flow import Check, sound_finding
from fifthcard.app.cli.live import open_for
from fifthcard.app.cli.statuses import NAMED, REFUSED
from fifthcard.app.config.options import Options
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.proof.row import names
from fifthcard.app.show.state import ShowState
from fifthcard.app.speech.voice import Voice
from fifthcard.app.store.deck import StoredMemory
from fifthcard.app.store.files import settings_path
from fifthcard.app.store.settings import load_settings
from fifthcard.app.store.settings_editing import save_settings
from fifthcard.app.terminal.dealing import deal_through
from fifthcard.app.terminal.screen import Screen, print_json
from fifthcard.protocol.cards import listed

BACK_WAIT_S = 5.0


def _await_row(
    check: Check, conditions: Conditions, states: Iterator[ShowState], screen: Screen, wait_s: float
) -> None:
    screen.tell(check.state.request)
    for show in states:
        conditions.update(show)
        check.follow(show)
        state, seen = check.state, listed(names(show.faces)) or "nothing"
        wait_s = min(wait_s, show.at + BACK_WAIT_S) if state.start else wait_s
        if state.is_complete or show.at > wait_s:
            return
        awaited = "the face-down card" if state.start else listed(state.row)
        screen.status(show.camera_fault or f"Waiting for {awaited}. I see: {seen}")


def _report(finding: Finding, screen: Screen, as_json: bool) -> None:
    screen.status("")
    if as_json:
        print_json(asdict(finding))
    else:
        print(
            f"{finding.verdict:5} {finding.check:11} {finding.message} {finding.remedy or ''}".rstrip(),
            flush=True,
        )


def _camera_setting(typed: str | None, name: str) -> Options:
    """The stage stays on the browser's camera, unless it has none yet and a browser cannot open this one."""
    saved, is_stream = load_settings().general, "://" in name
    for_all = "camera" in saved or (is_stream and "browser-camera" not in saved)
    # A stream's name leaves its password out, so it is the address as typed that reopens it.
    camera = typed if is_stream else name
    return {"camera" if for_all else "terminal-camera": camera} if camera else {}


def run(arguments: Namespace) -> int:
    source, setup, act = open_for(arguments, arguments.source)
    memory, conditions = StoredMemory(), Conditions()
    # It waits for a key that never comes, so that no dealt cards are taken for a round.
    engine, check = Engine(replace(setup, cue=True), memory=memory), Check(setup, memory, conditions)
    with Screen(arguments.json) as screen, closing(engine.run(source.frames)) as steps:
        states = (engine.state for _ in steps)
        _await_row(check, conditions, states, screen, arguments.wait)
        start, findings = check.state.start, check.state.findings
        if not arguments.mute:
            with Voice(act) as voice:
                voice.say(["sound-check"])
                findings.append(sound_finding(voice.audible))
        for finding in findings:
            _report(finding, screen, arguments.json)
        if start and source.camera:
            changes = {
                "start": start,
                "region": setup.region,
                **_camera_setting(arguments.source, source.camera),
            }
            save_settings(changes, source.camera, source.twins)
            screen.tell(f"Saved for {source.camera} in {settings_path()}.")
        if arguments.deal:
            deal = check.begin_dealing()
            deal_through(deal, states, screen, arguments.wait, is_live=bool(source.camera))
            _report(deal.state.finding, screen, arguments.json)
    return REFUSED if any(finding.verdict == "bad" for finding in findings) else NAMED
