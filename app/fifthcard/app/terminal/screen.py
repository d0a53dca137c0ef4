"""Results on standard output; one live status line, and all else, on standard error."""

import json
import shutil
import sys
from typing import Any, Self

from fifthcard.app.show.state import ShowState
from fifthcard.app.terminal.large import large
from fifthcard.app.words.events import Event
from fifthcard.app.words.status import awaiting_cue, status
from fifthcard.protocol import Trick
from fifthcard.protocol.cards import listed


def print_json(line: dict[str, Any]) -> None:
    print(json.dumps(line), flush=True)


def _status_line(show: ShowState, warnings: dict[str, str], how_to_answer: str) -> str:
    cards = " ".join(str(each.card) if each.is_trusted else "?" for each in show.row)
    direction = f"{show.direction.start or 'either end'} first{', mirrored' if show.table.mirrored else ''}"
    if show.setup.one_by_one:
        cards, direction = listed(show.game.count.cards), "one by one"
    alarms = [f"check {', '.join(warnings)}!"] if warnings else []
    return " | ".join([cards or "no cards", direction, *alarms, status(show, how_to_answer)])


class Screen:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._live = sys.stderr.isatty()
        self._shown = ""
        self._warned: set[str] = set()
        self._holdup_told = False

    def status(self, text: str) -> None:
        if self._live and (text := text[: shutil.get_terminal_size().columns - 1]) != self._shown:
            # Spaces wipe the old line, since not every Windows console knows escape codes.
            print(f"\r{text.ljust(len(self._shown))}\r", end="", file=sys.stderr, flush=True)
            self._shown = text

    def follow(self, show: ShowState, warnings: dict[str, str], how_to_answer: str, prompt: str) -> None:
        """A warning is printed once. Its name stays in the status line for as long as it holds."""
        for check in warnings.keys() - self._warned:
            self._warned.add(check)
            self.tell(warnings[check])
        # The status line may be absent, or too short for the remedy.
        if show.stuck and not self._holdup_told:
            self.tell(status(show, how_to_answer))
        self._holdup_told = show.is_held_up and (show.stuck or self._holdup_told)
        self.status(prompt or _status_line(show, warnings, how_to_answer))

    def tell(self, text: str) -> None:
        self.status("")
        print(text, file=sys.stderr, flush=True)

    def name(self, trick: Trick, words: str) -> None:
        if not self._as_json:
            self.status("")
            block = "█" if "utf" in (sys.stdout.encoding or "").lower() else "#"
            print(f"\n{large(trick.hidden, block)}\n\n    {words}  ({listed(trick.row)})\n", flush=True)

    def show(self, event: Event, show: ShowState) -> None:
        """An answer is held back while it is being built up to, though not from a program."""
        self.status("")
        self._holdup_told |= event.event == "refuse"
        if self._as_json:
            print_json(event.to_json())
        elif event.event == "laid":
            # The advice must be off the screen before the magician looks.
            blank = shutil.get_terminal_size().lines if sys.stdout.isatty() else 0
            print("\n" * blank + str(event.message), flush=True)
        elif event.event in ("advise", "reveal", "coach"):
            print(event.message, flush=True)
        elif event.row is not None and event.hidden is not None:
            if not show.game.is_building_up:
                self.name(Trick(event.row, event.hidden), event.message or "")
        else:
            self.tell(event.message or (awaiting_cue(show) if event.event == "ready" else "New round."))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.status("")
