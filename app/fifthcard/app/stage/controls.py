"""What each message from a page does to the stage. It runs on the main thread."""

from typing import Any, get_args

from fifthcard.app.check.deal import name_in
from fifthcard.app.config.options import CAMERA_OPTIONS, read_option
from fifthcard.app.config.setup import SetupError
from fifthcard.app.show.commands import Enter, Key, KnowHand
from fifthcard.app.stage.director import Director
from fifthcard.app.stage.messages import Message, MessageError, View
from fifthcard.app.stage.state import SetUpStep
from fifthcard.app.stage.views.operator import advice_view
from fifthcard.app.store.bookmark import ModeName
from fifthcard.protocol import parse_cards

_SETTINGS = ("cue", "build-up", "hints", "one-screen", "secret", *CAMERA_OPTIONS)
_RULES = ("method", "hand-size", "cards", "convention", "play", "one-by-one")
_MODES: dict[str, ModeName] = {"perform": "performance", "demo": "demo", "practice": "practice"}
_STEPS: dict[str, SetUpStep] = {f"set-up-{step}": step for step in get_args(SetUpStep)}


def _set(director: Director, name: str | None, value: Any) -> None:
    if name in _SETTINGS:
        director.change_setting(name, read_option(name, value))
    elif name in _RULES:
        director.choose_rules({name: read_option(name, value)})
    else:
        raise MessageError(f'"name" must be one of {", ".join((*_SETTINGS, *_RULES))}.')


def obey(director: Director, message: Message) -> View | None:
    """Gives the reply for that page, if there is one."""
    performance, name, check = director.performance, message.name, director.check
    match kind := message.type:
        # The show.
        case "how" | "peek" if director.choices.options.get("secret"):
            raise SetupError("H and P are off, to keep the secret. The set-up's last step turns them on.")
        case "how" | "peek":
            director.presenter.toggle_panel("how" if kind == "how" else "peek")
        case "perform" if director.mode is performance:
            performance.toggle_panel(None)
        case _ if kind in tuple(Key):
            director.press(Key(kind))
        case "enter":
            director.press(Enter(parse_cards(message.row or ())))
            return {"type": "entered"}
        case "advise":
            advice = advice_view(
                performance.engine.state.setup.method, hand := parse_cards(message.hand or ())
            )
            director.press(KnowHand(hand))
            return advice
        case "forget-hand":
            director.press(KnowHand(()))
        case "mute":
            director.presenter.muted ^= True
        case "blackout":
            director.is_blacked_out ^= True

        # The modes. Another page may have left the check meanwhile.
        case _ if kind in _MODES:
            director.switch_to(_MODES[kind])
        case _ if kind in _STEPS:
            director.go_to(_STEPS[kind])
        case "deal-through" if check:
            check.begin_dealing()
        case "name-card" if check and check.deal:
            check.deal.answer(message.key, None if name is None else name_in(name))
        case "deal-through" | "name-card":
            pass

        # What is stored.
        case "set":
            _set(director, name, message.value)
        case "own-convention":
            director.choose_rules(director.choices.own_convention)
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
            director.camera.list_webcams()
        case "camera":
            director.camera.choose(read_option(kind, name))
        case "browser-camera":
            director.camera.choose_in_browser(None if name is None else read_option(kind, name))
        case _:
            raise message.unknown()
    return None
