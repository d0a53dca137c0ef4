"""`watch` and `demo`."""

from argparse import Namespace
from contextlib import ExitStack, closing

from fifthcard.app.check.conditions import Conditions
from fifthcard.app.commands import NAMED
from fifthcard.app.commands.live import open_for
from fifthcard.app.show import DEMO_CLIP
from fifthcard.app.show.commands import KEY_COMMANDS, Cue
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.recording import Recorder
from fifthcard.app.speech.lines import clips_for
from fifthcard.app.speech.voice import Voice
from fifthcard.app.terminal.keys import listening
from fifthcard.app.terminal.screen import Screen


def run(arguments: Namespace) -> int:
    is_demo = arguments.command == "demo"
    source, setup = open_for(arguments, str(DEMO_CLIP) if is_demo else arguments.source, arguments.realtime)
    engine, conditions = Engine(setup), Conditions()
    with ExitStack() as stack:
        recorder = stack.enter_context(Recorder(arguments.save)) if arguments.save else None
        voice = None if arguments.mute else stack.enter_context(Voice(setup.act))
        screen = stack.enter_context(Screen(arguments.json))
        stack.enter_context(listening(lambda action: engine.send(KEY_COMMANDS[action])))
        if is_demo:
            screen.tell(
                "Watching a rendered clip. With a camera and a deck, run `fifthcard stage` or `fifthcard "
                "watch`."
            )
        elif source.camera:
            screen.tell(
                f"Watching {source.camera}. Space cues, R repeats, N starts a new round, D reverses, "
                "C celebrates, Ctrl-C ends."
            )
        # A file replayed at speed gets ahead of the voice, which then says everything in turn.
        in_real_time = bool(source.camera or arguments.realtime)
        for events in stack.enter_context(closing(engine.run(source.frames))):
            for event in events:
                screen.show(event)
                if is_demo and event.event == "ready":
                    screen.tell("The clip cannot wait for you, so I give the cue myself.")
                    engine.send(Cue())
                if voice:
                    voice.say(clips_for(event), interrupt=in_real_time and event.hidden is not None)
            if recorder:
                recorder.note(events, engine.state)
            if source.camera:  # a recording's camera and lamps are past advice
                conditions.update(engine.state)
            screen.follow(engine.state, conditions.warnings)
    return NAMED
