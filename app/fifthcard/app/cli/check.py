"""`check`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict, replace

from fifthcard.app.act.act import Act
from fifthcard.app.check.conditions import Conditions, Finding
from fifthcard.app.check.deal import Deal, name_in
from fifthcard.app.check.flow import Check
from fifthcard.app.cli import NAMED, REFUSED
from fifthcard.app.cli.live import open_for
from fifthcard.app.config.options import Options
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.proof.row import names
from fifthcard.app.show.state import ShowState
from fifthcard.app.speech.voice import Voice
from fifthcard.app.store.deck import StoredMemory
from fifthcard.app.store.files import settings_path
from fifthcard.app.store.settings import load_settings, save_settings
from fifthcard.app.terminal.keys import Line, key_presses
from fifthcard.app.terminal.screen import Screen, print_json
from fifthcard.protocol.cards import listed
from fifthcard.protocol.errors import FifthcardError

BACK_WAIT_S = 5.0
AFTERWARDS_S = 8.0
"""Once the whole deck is read, there is this long for each joker and for the back."""
_DEAL = (
    "Now deal through the deck, face up, a card or a few at a time, with the jokers and one back. Press "
    "Enter when you have finished. It also ends by itself after {:g} s with no new card."
)
_QUESTION = (
    "I cannot read {}. Leave it there, and type what it is: such as KS, or joker, or back. Enter alone skips "
    "it."
)


def _await_row(
    check: Check, conditions: Conditions, states: Iterator[ShowState], screen: Screen, wait_s: float
) -> None:
    screen.tell(check.request)
    for show in states:
        conditions.update(show)
        check.follow(show)
        seen = listed(names(show.faces)) or "nothing"
        wait_s = min(wait_s, show.at + BACK_WAIT_S) if check.start else wait_s
        if check.is_complete or show.at > wait_s:
            return
        awaited = "the face-down card" if check.start else listed(check.row)
        screen.status(show.camera_fault or f"Waiting for {awaited}. I see: {seen}")


def _answer(deal: Deal, key: int, text: str) -> str:
    """Returns what to reply."""
    try:
        deal.answer(key, name := name_in(text) if text else None)
    except FifthcardError as error:
        return str(error)
    return f"I will remember it as {name}." if name else "Skipped."


def _deal_through(
    deal: Deal, states: Iterator[ShowState], screen: Screen, wait_s: float, is_live: bool
) -> None:
    """A video file waits for each answer. A camera cannot, so its question lapses when the card goes."""
    screen.tell(_DEAL.format(wait_s))
    line, news_at, is_too_late = Line(), None, False
    with closing(key_presses(waits=not is_live)) as keys:
        for show in states:
            asked, advice, unread = deal.question, deal.advice, deal.unread
            deal.follow(show)
            if news_at is None or (deal.question, deal.advice, deal.unread) != (asked, advice, unread):
                news_at = show.at
            if deal.question != asked:
                is_too_late |= bool(line.text)  # what has been typed so far was meant for another card
                if asked:
                    screen.tell("That card has gone, or I can read it now.")
                if deal.question:
                    which = f"the card that lies with {listed(deal.beside)}" if deal.beside else "this card"
                    screen.tell(_QUESTION.format(which))
            if deal.advice and deal.advice != advice:
                screen.tell(deal.advice)
            while True:
                screen.status(f"What is it? {line.text}" if deal.question else deal.finding.message)
                if not (key := next(keys, "") if is_live or deal.question else ""):
                    break
                if (text := line.add(key)) is None:
                    continue
                if deal.question and not is_too_late:
                    screen.tell(_answer(deal, deal.question.key, text))
                    news_at = show.at
                elif text:
                    screen.tell("I was not asking about that card, so nothing was kept.")
                elif not is_too_late:
                    return
                is_too_late = False
            if show.at - news_at > (wait_s if deal.unread or deal.question else min(wait_s, AFTERWARDS_S)):
                return


def _sound(act: Act) -> Finding:
    with Voice(act) as voice:
        voice.say(["sound-check"])
        if voice.audible:
            return Finding("sound", "good", None, "The voice was played.")
    remedy = "Connect a speaker and turn it up. Cards are still named on screen."
    return Finding("sound", "poor", None, "There is no sound.", remedy)


def _report(finding: Finding, screen: Screen, as_json: bool) -> None:
    screen.status("")
    if as_json:
        print_json(asdict(finding))
    else:
        words = f"{finding.message} {finding.remedy}" if finding.remedy else finding.message
        print(f"{finding.verdict:5} {finding.check:11} {words}", flush=True)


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
        start, findings = check.start, check.findings
        if not arguments.mute:
            findings.append(_sound(act))
        for finding in findings:
            _report(finding, screen, arguments.json)
        if start and source.camera:
            camera = _camera_setting(arguments.source, source.camera)
            save_settings({"start": start, "region": setup.region, **camera}, source.camera, source.twins)
            screen.tell(f"Saved for {source.camera} in {settings_path()}.")
        if arguments.deal:
            deal = check.begin_dealing()
            _deal_through(deal, states, screen, arguments.wait, is_live=bool(source.camera))
            _report(deal.finding, screen, arguments.json)
    return REFUSED if any(finding.verdict == "bad" for finding in findings) else NAMED
