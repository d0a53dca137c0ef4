"""Puts a show on the terminal and into the voice, and gives it the keys."""

from queue import SimpleQueue

from fifthcard.app.act.act import Act
from fifthcard.app.recording.recorder import Recorder
from fifthcard.app.show.commands import Enter
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.events import ShowEvent
from fifthcard.app.show.telling import Clue
from fifthcard.app.speech.patter import Patter
from fifthcard.app.speech.voice import Voice
from fifthcard.app.terminal.keys import SHOW_KEYS, Line
from fifthcard.app.terminal.screen import Screen
from fifthcard.app.words.events import Event
from fifthcard.protocol import Trick, parse_cards
from fifthcard.protocol.errors import FifthcardError


class Performer:
    def __init__(
        self,
        engine: Engine,
        act: Act,
        screen: Screen,
        voice: Voice | None,
        in_real_time: bool,
        recorder: Recorder | None,
    ) -> None:
        self._engine, self._act, self._screen, self._voice = engine, act, screen, voice
        self._in_real_time, self._recorder = in_real_time, recorder
        self._patter, self._keys = Patter(engine.state), SimpleQueue[str]()
        self._printed: Clue | Trick | None = None
        self._entry: Line | None = None

    @property
    def prompt(self) -> str:
        """Empty unless cards are being entered."""
        return f"Type the cards, then Enter (Esc cancels): {self._entry.text}" if self._entry else ""

    def press(self, key: str) -> None:
        """For another thread."""
        self._keys.put(key)

    def obey_keys(self) -> list[ShowEvent]:
        happened: list[ShowEvent] = []
        while not self._keys.empty():
            key = self._keys.get()
            if self._entry:
                happened += self._type(self._entry, key)
            elif key.lower() == "e":
                self._entry = Line()
            elif key.lower() == "k" and self._recorder:
                self._keep(self._recorder)
            elif key.lower() in SHOW_KEYS:
                happened += self._patter.press(SHOW_KEYS[key.lower()], self._engine)
        return happened

    def _keep(self, recorder: Recorder) -> None:
        try:
            recorder.keep()
        except FifthcardError as error:
            self._screen.tell(str(error))

    def _type(self, entry: Line, key: str) -> list[ShowEvent]:
        if (text := entry.add(key)) is None:
            return []
        self._entry = None
        try:
            return self._engine.obey(Enter(parse_cards(text))) if text else []
        except FifthcardError as error:
            self._screen.tell(f"{error} Press E to enter them again.")
            return []

    def present(self, events: list[Event]) -> None:
        show = self._engine.state
        self._patter.follow(events, self._engine, self._act)
        for event in events:
            is_built_up = show.game.is_building_up and event.event == "announce"
            self._screen.show(event, show, is_held_back=is_built_up)
        self._tell()

    def finish(self) -> None:
        self._patter.finish(self._engine.state)
        self._tell()

    def _tell(self) -> None:
        step = self._patter.clue or self._patter.told
        if isinstance(step, Clue) and step != self._printed:
            self._screen.tell(self._act.say(step.line))
        elif isinstance(step, Trick) and step != self._printed:
            self._screen.name(step, self._act.answer(step))
        self._printed = step
        for clips, after_a_beat in self._patter.take_speech():
            if self._voice:
                # A file replayed at speed gets ahead of the voice, which then says everything in turn.
                self._voice.say(clips, interrupt=not clips or (self._in_real_time and after_a_beat))
