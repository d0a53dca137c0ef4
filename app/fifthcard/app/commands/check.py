"""`check`."""

import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict

from fifthcard.app.commands import NAMED, REFUSED
from fifthcard.app.commands.live import open_for
from fifthcard.app.config.settings import save_settings, settings_path
from fifthcard.app.config.setup import Start
from fifthcard.app.show import rehearsal
from fifthcard.app.show.conditions import Conditions, Finding
from fifthcard.app.show.engine import Engine
from fifthcard.app.speech.voice import Voice
from fifthcard.app.terminal.keys import listening
from fifthcard.app.terminal.screen import Screen, print_json
from fifthcard.protocol.cards import listed


def _await_row(
    engine: Engine, steps: Iterator[object], screen: Screen, conditions: Conditions, wait_s: float
) -> Start | None:
    setup = engine.rounds.setup
    screen.tell(rehearsal.request(setup))
    for _ in steps:
        conditions.update(engine)
        table = engine.rounds.settled_table
        if table and (start := rehearsal.start_shown(table, setup)):
            conditions.examine_now(engine)
            return start
        if engine.at > wait_s:
            break
        seen = listed(card.card for card in engine.rounds.table.cards if card.card is not None)
        screen.status(
            engine.rounds.snapshot.camera_fault
            or f"Waiting for {listed(rehearsal.named_row(setup))}. I see: {seen or 'nothing'}"
        )
    return None


def _deal_through(engine: Engine, steps: Iterator[object], screen: Screen, wait_s: float) -> Finding:
    deal, finished = rehearsal.Deal(engine.rounds.setup), threading.Event()
    screen.tell(
        "Now deal through the deck, face up, a card or a few at a time. Press Enter when you have finished."
    )
    unread, news_at = deal.unread, engine.at
    with listening(lambda action: finished.set() if action == "cue" else None):
        for _ in steps:
            deal.see(engine.rounds.table)
            if deal.unread != unread:
                unread, news_at = deal.unread, engine.at
            screen.status(deal.progress)
            if finished.is_set() or not unread or engine.at - news_at > wait_s:
                break
    return deal.finding()


def _report(finding: Finding, screen: Screen, as_json: bool) -> None:
    screen.status("")
    if as_json:
        print_json(asdict(finding))
    else:
        print(
            f"{finding.verdict:5} {finding.check:11} {finding.message} {finding.remedy or ''}".rstrip(),
            flush=True,
        )


def run(arguments: Namespace) -> int:
    source, setup = open_for(arguments, arguments.source)
    engine, conditions = Engine(setup), Conditions()
    with Screen(arguments.json) as screen, closing(engine.run(source.frames)) as steps:
        start = _await_row(engine, steps, screen, conditions, arguments.wait)
        findings = [*conditions.findings, rehearsal.direction_finding(start, setup)]
        if not arguments.mute:
            with Voice() as voice:
                voice.say(["sound-check"])
                findings.append(rehearsal.sound_finding(voice.audible))
        for finding in findings:
            _report(finding, screen, arguments.json)
        if start and source.camera:
            # A stream's name leaves its password out, so it is the address as typed that reopens it.
            camera = arguments.source if "://" in source.camera else source.camera
            save_settings(
                {"start": start, "region": setup.region} | ({"camera": camera} if camera else {}),
                source.camera,
            )
            screen.tell(f"Saved for {source.camera} in {settings_path()}.")
        if arguments.deal:
            _report(_deal_through(engine, steps, screen, arguments.wait), screen, arguments.json)
    return REFUSED if any(finding.verdict == "bad" for finding in findings) else NAMED
