"""`watch` and `demo`."""

from argparse import Namespace
from contextlib import ExitStack, closing

from fifthcard.app.check.conditions import Conditions
from fifthcard.app.check.deal import in_words
from fifthcard.app.cli import NAMED
from fifthcard.app.cli.live import open_for
from fifthcard.app.recording.recorder import Recorder
from fifthcard.app.show import DEMO_CLIP
from fifthcard.app.show.commands import Key
from fifthcard.app.show.engine import Engine
from fifthcard.app.speech.performer import Performer
from fifthcard.app.speech.voice import Voice
from fifthcard.app.store.deck import StoredMemory
from fifthcard.app.store.files import StoreError
from fifthcard.app.store.settings import save_settings
from fifthcard.app.terminal.console import Console
from fifthcard.app.terminal.keys import key_presses
from fifthcard.app.terminal.screen import Screen
from fifthcard.app.words.status import BY_KEY
from fifthcard.vision.memory.memory import Pictures

_DEMO = (
    "Watching a rendered clip, in which the fifth card is put face down after the row. With a camera and a "
    "deck, run `fifthcard stage` or `fifthcard watch`."
)
_BY_FLAG = "Play it again with --start {one_side} for {one}, or --start {other_side} for {other}."
_WITHOUT_CUE = f"{_BY_FLAG} Add --no-cue, or the cue card may speak against it."
_KEYS = "Space cues, R repeats, N starts a new round, {more}, C celebrates, K keeps a round, Ctrl-C ends."


def _follow_memory(memory: StoredMemory, before: Pictures, screen: Screen) -> Pictures:
    """Says what has been kept or forgotten since `before`."""
    memory.refresh()
    if memory.known is not before:
        for each in memory.known:
            if each not in before:
                screen.tell(f"I will remember {in_words(each)}.")
        for words in {*map(in_words, before)}.difference(map(in_words, memory.known)):
            screen.tell(f"I no longer remember {words}.")
    return memory.known


def run(arguments: Namespace) -> int:
    is_demo = arguments.command == "demo"
    named = str(DEMO_CLIP) if is_demo else arguments.source
    source, setup, act = open_for(arguments, named, arguments.realtime)
    memory = None if is_demo else StoredMemory()
    known, kept, conditions = memory.known if memory else (), "", Conditions()
    in_real_time = bool(source.camera or arguments.realtime)
    how_to_answer = BY_KEY if source.camera else _WITHOUT_CUE if setup.cue else _BY_FLAG
    with ExitStack() as stack:
        # Nobody could ask to keep a round of a file that is being played at speed.
        recorder = stack.enter_context(Recorder(arguments.save)) if arguments.save or in_real_time else None
        performer = Performer(Engine(setup, memory, recorder.hear if recorder else None), act, how_to_answer)
        given = performer.show.direction.given
        voice = None if arguments.mute else stack.enter_context(Voice(act))
        screen = stack.enter_context(Screen(arguments.json))
        console = Console(performer, screen, voice, in_real_time)
        keys = stack.enter_context(closing(key_presses()))
        if is_demo or source.camera:
            more = "Backspace takes a card back" if setup.one_by_one else "D reverses, E enters a row"
            screen.tell(_DEMO if is_demo else f"Watching {source.camera}. {_KEYS.format(more=more)}")
        for item in stack.enter_context(closing(source.frames)):
            performer.watch(item)
            while key := next(keys, ""):
                console.obey(key, recorder)
            if (start := performer.show.direction.given) and start != given:
                try:
                    save_settings({"start": (given := start)}, source.camera, source.twins)
                except StoreError as error:
                    screen.tell(str(error))
            is_ready = any(event.event == "ready" for event in console.present())
            if is_demo and setup.cue is True and is_ready:
                screen.tell("The clip cannot wait for you, so I give the cue myself.")
                performer.press(Key.CUE)
            if memory:
                known = _follow_memory(memory, known, screen)
            if recorder and recorder.state.kept not in ("", kept):
                kept = recorder.state.kept
                screen.tell(f"The round is kept in {recorder.folder / kept}. People may be in the picture.")
            if source.camera:  # a recording's camera and lamps are past advice
                conditions.update(performer.show)
            screen.follow(performer.show, conditions.warnings, how_to_answer, console.prompt)
        performer.finish()
        console.present()
    return NAMED
