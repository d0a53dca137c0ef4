"""Puts a show on the terminal and into the voice, and gives it the keys."""

from fifthcard.app.recording.recorder import Recorder
from fifthcard.app.show.commands import Enter
from fifthcard.app.show.telling import Clue
from fifthcard.app.speech.performer import Performer
from fifthcard.app.speech.voice import Voice
from fifthcard.app.terminal.keys import SHOW_KEYS, Line
from fifthcard.app.terminal.screen import Screen
from fifthcard.app.words.events import Event
from fifthcard.protocol import Trick, parse_cards
from fifthcard.protocol.errors import FifthcardError


class Console:
    def __init__(self, performer: Performer, screen: Screen, voice: Voice | None, in_real_time: bool) -> None:
        self._performer, self._screen = performer, screen
        self._voice, self._in_real_time = voice, in_real_time
        self._printed: Clue | Trick | None = None
        self._entry: Line | None = None

    @property
    def prompt(self) -> str:
        """Empty unless cards are being entered."""
        return f"Type the cards, then Enter (Esc cancels): {self._entry.text}" if self._entry else ""

    def obey(self, key: str, recorder: Recorder | None) -> None:
        is_entering = self._entry is not None
        try:
            self._obey(key, recorder)
        except FifthcardError as error:
            self._screen.tell(f"{error} Press E to enter them again." if is_entering else str(error))

    def _obey(self, key: str, recorder: Recorder | None) -> None:
        if self._entry:
            if (text := self._entry.add(key)) is not None:
                self._entry = None
            if text:
                self._performer.press(Enter(parse_cards(text)))
        elif key.lower() == "e":
            self._entry = Line()
        elif key.lower() == "k" and recorder:
            recorder.keep()
        elif key.lower() in SHOW_KEYS:
            self._performer.press(SHOW_KEYS[key.lower()])

    def present(self) -> list[Event]:
        performer, (events, speech) = self._performer, self._performer.take_news()
        for event in events:
            self._screen.show(event, performer.show)
        step = performer.clue or performer.told
        if isinstance(step, Clue) and step != self._printed:
            self._screen.tell(performer.act.say(step.line))
        elif isinstance(step, Trick) and step != self._printed:
            self._screen.name(step, performer.act.answer(step))
        self._printed = step
        for clips, after_a_beat in speech:
            if self._voice:
                # A file replayed at speed gets ahead of the voice, which then says everything in turn.
                self._voice.say(clips, interrupt=not clips or (self._in_real_time and after_a_beat))
        return events
