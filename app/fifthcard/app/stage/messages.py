"""Checks what a page sends, and turns it into something for the director to do."""

import json
from collections.abc import Callable
from typing import Any

from fifthcard.app.config.options import PARSERS
from fifthcard.app.config.setup import OPPOSITE
from fifthcard.app.show import DEMO_CLIP
from fifthcard.app.show.engine import KEY_COMMANDS
from fifthcard.app.show.events import Event
from fifthcard.app.stage.director import Director
from fifthcard.app.stage.guided_check import GuidedCheck
from fifthcard.protocol import AnyCard, parse_cards
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.sources.cameras import find_camera

Message = dict[str, Any]
STREAM_SCHEMES = ("http://", "https://", "rtsp://")
_SETTABLE = ("cue", "hints", "one-screen", "region")


class MessageError(FifthcardError, ValueError):
    """A page sent something that means nothing."""


def parse_message(text: object) -> Message:
    try:
        message = json.loads(text) if isinstance(text, str) else None
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise MessageError('A message is a JSON object with a "type", sent as text.')
    return message


def cards_in(message: Message, field: str) -> tuple[AnyCard, ...]:
    if not isinstance(message.get(field), list):
        raise MessageError(f'"{field}" must be a list of cards.')
    return parse_cards(message[field])


def _key(director: Director, message: Message) -> list[Event]:
    rounds = director.engine.rounds
    if message["type"] == "cue" and director.audience.panel == "how":
        director.audience.turn_page(1, rounds)  # a clicker has only the one forward button
        return []
    return KEY_COMMANDS[message["type"]](rounds, director.engine.at)


def _reverse(director: Director, _: Message) -> list[Event]:
    return director.remember({"start": OPPOSITE[director.engine.rounds.setup.start]})


def _enter(director: Director, message: Message) -> list[Event]:
    return director.engine.rounds.enter(cards_in(message, "row"), director.engine.at)


def _set(director: Director, message: Message) -> list[Event]:
    name = message.get("name")
    if name not in _SETTABLE:
        raise MessageError(f'"name" must be one of {", ".join(_SETTABLE)}.')
    return director.remember({name: PARSERS[name](message.get("value"))})


def _choose_camera(director: Director, message: Message) -> None:
    wanted = PARSERS["camera"](message.get("name"))
    # Never a file: a page may choose a camera, not look through the disk.
    director.switch_to(wanted if wanted.lower().startswith(STREAM_SCHEMES) else find_camera(wanted).name)


def _mute(director: Director, _: Message) -> None:
    director.muted = not director.muted


def _begin_check(director: Director, _: Message) -> None:
    director.check = GuidedCheck(director.engine.rounds.setup)


def _deal(director: Director, _: Message) -> None:
    if director.check:
        director.check.begin_dealing()


def _end_check(director: Director, _: Message) -> list[Event]:
    checking, director.check = director.check, None
    return director.engine.rounds.new_round(director.engine.at) if checking else []


_HANDLERS: dict[str, Callable[[Director, Message], list[Event] | None]] = {
    **dict.fromkeys(("cue", "repeat", "new-round"), _key),
    "reverse": _reverse,
    "mute": _mute,
    "how": lambda director, _: director.audience.toggle("how", director.engine.rounds),
    "peek": lambda director, _: director.audience.toggle("peek", director.engine.rounds),
    "next": lambda director, _: director.audience.turn_page(1, director.engine.rounds),
    "back": lambda director, _: director.audience.turn_page(-1, director.engine.rounds),
    "enter": _enter,
    "set": _set,
    "camera": _choose_camera,
    "demo": lambda director, _: director.switch_to(str(DEMO_CLIP)),
    "check": _begin_check,
    "deal": _deal,
    "end-check": _end_check,
    "sound-check": lambda director, _: director.say(["sound-check"]),
}


def submit(director: Director, message: Message, refuse: Callable[[str], None]) -> None:
    """Queue the message to run between frames. `refuse` is called from there if it cannot be done."""
    if message["type"] not in _HANDLERS:
        raise MessageError(f"There is no message of type '{message['type'][:40]}'.")

    def command(*_: object) -> list[Event]:
        try:
            return _HANDLERS[message["type"]](director, message) or []
        except FifthcardError as error:
            refuse(str(error))
            return []

    director.engine.commands.put(command)
