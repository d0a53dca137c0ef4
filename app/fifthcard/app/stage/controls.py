"""What each message from a page does to the stage. It runs on the main thread."""

from typing import Any, get_args

from fifthcard.app.check.deal import name_in
from fifthcard.app.config.options import CAMERA_OPTIONS, read_option
from fifthcard.app.config.setup import SetupError
from fifthcard.app.show.commands import Enter, Key, KnowHand
from fifthcard.app.stage.messages import Message, MessageError, View
from fifthcard.app.stage.stage import Stage
from fifthcard.app.stage.views.operator import advice_view
from fifthcard.app.store.bookmark import ModeName, SetUpStep
from fifthcard.protocol import parse_cards

_OF_THE_SHOW = ("cue", "build-up", "hints", *CAMERA_OPTIONS)
_OF_THE_PAGES = ("one-screen", "secret")
_RULES = ("method", "hand-size", "cards", "convention", "play", "one-by-one")
_MODES: dict[str, ModeName] = {"perform": "performance", "demo": "demo", "practice": "practice"}
_STEPS: dict[str, SetUpStep] = {f"set-up-{step}": step for step in get_args(SetUpStep)}


def _set(stage: Stage, name: str | None, value: Any) -> None:
    if name in _OF_THE_SHOW:
        stage.change_setting(name, read_option(name, value))
    elif name in _OF_THE_PAGES:
        stage.choices.choose({name: read_option(name, value)})
    elif name in _RULES:
        stage.choose_rules({name: read_option(name, value)})
    else:
        raise MessageError(f'"name" must be one of {", ".join((*_OF_THE_SHOW, *_OF_THE_PAGES, *_RULES))}.')


def obey(stage: Stage, message: Message) -> View | None:
    """Gives the reply for that page, if there is one."""
    performance, name, check = stage.performance, message.name, stage.check
    match kind := message.type:
        # The show.
        case "how" | "peek" if stage.choices.is_on("secret"):
            raise SetupError("H and P are off, to keep the secret. The set-up's last step turns them on.")
        case "how" | "peek":
            stage.unpaused().toggle_panel("how" if kind == "how" else "peek")
        case "perform" if stage.mode is performance:
            performance.toggle_panel(None)
        case _ if kind in tuple(Key):
            stage.press(Key(kind))
        case "enter":
            stage.press(Enter(parse_cards(message.row or ())))
            return {"type": "entered"}
        case "advise":
            advice = advice_view(stage.setup.method, hand := parse_cards(message.hand or ()))
            stage.press(KnowHand(hand))
            return advice
        case "forget-hand":
            stage.press(KnowHand(()))
        case "mute":
            stage.unpaused().muted ^= True
        case "blackout":
            stage.is_blacked_out ^= True

        # The modes. Another page may have left the check meanwhile.
        case _ if kind in _MODES:
            stage.switch_to(_MODES[kind])
        case _ if kind in _STEPS:
            stage.go_to(_STEPS[kind])
        case "deal-through" if check:
            check.begin_dealing()
        case "name-card" if check and check.deal:
            check.deal.answer(message.key, None if name is None else name_in(name))
        case "deal-through" | "name-card":
            pass

        # What is stored.
        case "set":
            _set(stage, name, message.value)
        case "own-convention":
            stage.choose_rules(stage.choices.own_convention)
        case "forget" | "forget-all":
            performance.memory.forget(lambda each: kind == "forget-all" or each.key == message.key)
        case "keep":
            performance.recorder.keep()
        case "save-all":
            # It is not remembered, so that no later show is filmed unawares.
            performance.recorder.saves_all = message.value is True
        case "reset-tally":
            performance.press(Key.NEW_ROUND)
            performance.store()
            performance.tally.reset()

        # The camera.
        case "list-cameras":
            stage.camera.list_webcams()
        case "camera":
            stage.camera.choose(read_option(kind, name))
        case "browser-camera":
            stage.camera.choose_in_browser(None if name is None else read_option(kind, name))
        case _:
            raise message.unknown()
    return None
