"""Checks what a page sends, and turns it into a request."""

from typing import Any, get_args

import msgspec

from fifthcard.app.check.deal import name_in
from fifthcard.app.config.options import read_option
from fifthcard.app.show.commands import KEY_COMMANDS, Enter, KnowHand, TurnBack
from fifthcard.app.stage import requests
from fifthcard.protocol import AnyCard, parse_cards
from fifthcard.protocol.errors import FifthcardError

Message = dict[str, Any]
_SETTABLE = ("cue", "build-up", "hints", "one-screen", "secret", "region", "start")
_RULES = ("method", "hand-size", "cards", "convention", "play", "one-by-one")
_PLAIN: dict[str, requests.Request] = {
    **KEY_COMMANDS,
    "mute": requests.ToggleMute(),
    "blackout": requests.ToggleBlackout(),
    "how": requests.TogglePanel("how"),
    "peek": requests.TogglePanel("peek"),
    "back": TurnBack(),
    "forget-hand": KnowHand(()),
    "reset-tally": requests.ResetTally(),
    "own-convention": requests.ChooseOwnConvention(),
    "list-cameras": requests.ListCameras(),
    "perform": requests.SwitchMode("performance"),
    "demo": requests.SwitchMode("demo"),
    "practise": requests.SwitchMode("practice"),
    **{f"set-up-{step}": requests.GoToStep(step) for step in get_args(requests.Step)},
    "deal-through": requests.DealThrough(),
    "keep": requests.KeepRound(),
    "forget-all": requests.Forget(None),
}


class MessageError(FifthcardError, ValueError):
    """A page sent something that means nothing."""


def parse_message(text: object) -> Message:
    try:
        message = msgspec.json.decode(text) if isinstance(text, str) else None
    except (msgspec.DecodeError, RecursionError):
        message = None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise MessageError('A message is a JSON object with a "type", sent as text.')
    return message


def cards_in(message: Message, field: str) -> tuple[AnyCard, ...]:
    if not isinstance(message.get(field), list):
        raise MessageError(f'"{field}" must be a list of cards.')
    return parse_cards(message[field])


def _key_in(message: Message) -> int:
    if not isinstance(key := message.get("key"), int):
        raise MessageError('"key" must be the number of a picture.')
    return key


def unknown_type(message: Message) -> MessageError:
    return MessageError(f"There is no message of type '{message['type'][:40]}'.")


def request_in(message: Message) -> requests.Request:
    name = message.get("name")
    match message["type"]:
        case "enter":
            return Enter(cards_in(message, "row"))
        case "name-card":
            return requests.NameCard(_key_in(message), None if name is None else name_in(str(name)))
        case "forget":
            return requests.Forget(_key_in(message))
        case "save-all":
            return requests.SaveAll(message.get("on") is True)
        case "camera":
            return requests.ChooseCamera(read_option("camera", name))
        case "browser-camera":
            return requests.ChoosePageCamera(None if name is None else read_option("browser-camera", name))
        case "set" if name in _SETTABLE:
            return requests.Remember(name, read_option(name, message.get("value")))
        case "set" if name in _RULES:
            return requests.ChooseRules({name: read_option(name, message.get("value"))})
        case "set":
            raise MessageError(f'"name" must be one of {", ".join((*_SETTABLE, *_RULES))}.')
        case kind if kind in _PLAIN:
            return _PLAIN[kind]
    raise unknown_type(message)
