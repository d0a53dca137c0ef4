"""`watch` and `demo`."""

from argparse import Namespace
from contextlib import ExitStack, closing

from fifthcard.app.check.conditions import Conditions
from fifthcard.app.commands import NAMED
from fifthcard.app.commands.live import open_for
from fifthcard.app.config.setup import Start
from fifthcard.app.scoring.recording import Recorder
from fifthcard.app.show import DEMO_CLIP
from fifthcard.app.show.commands import KEY_COMMANDS, Cue
from fifthcard.app.show.engine import Engine
from fifthcard.app.speech.lines import clips_for
from fifthcard.app.speech.voice import Voice
from fifthcard.app.store.files import StoreError
from fifthcard.app.store.settings_editing import save_settings
from fifthcard.app.terminal.keys import listening
from fifthcard.app.terminal.screen import Screen
from fifthcard.app.words.events import worded
from fifthcard.app.words.status import BY_KEY
from fifthcard.vision.sources.opening import Source

_DEMO = (
    "Watching a rendered clip, in which the fifth card is put face down after the row. With a camera and a "
    "deck, run `fifthcard stage` or `fifthcard watch`."
)
_BY_FLAG = "Play it again with --start {one_side} for {one}, or --start {other_side} for {other}."
_WITHOUT_CUE = " Add --no-cue, or the cue card may speak against it."
_KEYS = "Space cues, R repeats, N starts a new round, D reverses, C celebrates, Ctrl-C ends."


def _keep_direction(start: Start, source: Source, screen: Screen) -> None:
    try:
        save_settings({"start": start}, source.camera, source.twins)
    except StoreError as error:
        screen.tell(str(error))


def run(arguments: Namespace) -> int:
    is_demo = arguments.command == "demo"
    source, setup, act = open_for(
        arguments, str(DEMO_CLIP) if is_demo else arguments.source, arguments.realtime
    )
    engine, conditions = Engine(setup), Conditions()
    how_to_answer = BY_KEY if source.camera else _BY_FLAG + _WITHOUT_CUE * bool(setup.cue)
    given = engine.state.direction.given
    with ExitStack() as stack:
        recorder = stack.enter_context(Recorder(arguments.save)) if arguments.save else None
        voice = None if arguments.mute else stack.enter_context(Voice(act))
        screen = stack.enter_context(Screen(arguments.json))
        stack.enter_context(listening(lambda action: engine.send(KEY_COMMANDS[action])))
        if is_demo or source.camera:
            screen.tell(_DEMO if is_demo else f"Watching {source.camera}. {_KEYS}")
        # A file replayed at speed gets ahead of the voice, which then says everything in turn.
        in_real_time = bool(source.camera or arguments.realtime)
        for happened in stack.enter_context(closing(engine.run(source.frames))):
            show = engine.state
            if show.direction.given and show.direction.given != given:
                _keep_direction(given := show.direction.given, source, screen)
            events = worded(happened, show, act, how_to_answer)
            for event in events:
                screen.show(event, show)
                if is_demo and setup.cue is True and event.event == "ready":
                    screen.tell("The clip cannot wait for you, so I give the cue myself.")
                    engine.send(Cue())
                if voice:
                    voice.say(clips_for(event), interrupt=in_real_time and event.hidden is not None)
            if recorder:
                recorder.note(events, show)
            if source.camera:  # a recording's camera and lamps are past advice
                conditions.update(show)
            screen.follow(show, conditions.warnings, how_to_answer)
    return NAMED
