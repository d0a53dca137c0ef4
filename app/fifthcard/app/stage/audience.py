"""What the audience is shown. It is never given an answer that has not been announced."""

from dataclasses import asdict
from typing import Any

from fifthcard.app.show.events import Event, Phase, Snapshot
from fifthcard.app.show.rounds import Rounds
from fifthcard.protocol import AnyCard, Trick
from fifthcard.protocol.cards import spelt, with_suit_signs
from fifthcard.protocol.explaining import Step, example_trick, explain
from fifthcard.vision.geometry import Image

View = dict[str, Any]


class Audience:
    def __init__(self) -> None:
        self.panel: str | None = None
        """"how", "peek" or None."""
        self.step = 0
        self.seen_bgr: Image | None = None
        """What the camera saw when the card was named. It is held in memory until the round ends."""
        self._cards: tuple[AnyCard, ...] = ()
        self._announcements = 0

    def note(self, event: Event, picture_bgr: Image | None, quietly: bool) -> None:
        if event.event == "announce":
            self._announcements += not quietly
            self.seen_bgr, self.step = picture_bgr, 0
            self.panel = self.panel if self.panel == "peek" else None
        elif event.event == "clear":
            self.panel, self.seen_bgr, self._cards = None, None, ()

    def toggle(self, panel: str, rounds: Rounds) -> None:
        self.panel, self.step = None if self.panel == panel else panel, 0
        self.follow(rounds)

    def follow(self, rounds: Rounds) -> None:
        snapshot = rounds.snapshot
        rounds.experimenting = self.panel == "peek" and snapshot.announced is not None
        seen = tuple(dict.fromkeys(card.card for card in snapshot.verdict.cards if card.card is not None))
        if snapshot.phase is Phase.PEEKED:
            self._cards = ()
        # A card appears as soon as it is read, but does not vanish under a passing hand.
        elif len(seen) <= rounds.setup.method.row_length and (
            rounds.settled_table or set(seen) > set(self._cards)
        ):
            self._cards = seen

    def turn_page(self, by: int, rounds: Rounds) -> None:
        self.step = max(self.step + by, 0)
        if self.panel == "how" and self.step >= len(self._lesson(rounds)):
            self.toggle("how", rounds)

    def _lesson(self, rounds: Rounds) -> list[Step]:
        """Until a card has been named it teaches from an example, which gives nothing away."""
        method = rounds.setup.method
        return explain(
            method, rounds.snapshot.announced or example_trick(method, rounds.setup.cards == "numbered")
        )

    def _panel_view(self, rounds: Rounds) -> View | None:
        if self.panel != "how":
            return {"kind": self.panel} if self.panel else None
        steps = self._lesson(rounds)
        return {
            "kind": "how",
            "number": self.step + 1,
            "of": len(steps),
            "example": rounds.snapshot.announced is None,
            **asdict(steps[self.step]),
            "text": with_suit_signs(steps[self.step].text),
        }

    def view(self, rounds: Rounds, paused: bool) -> View:
        snapshot = rounds.snapshot
        named = None if paused else snapshot.announced
        trick = None if paused else named or snapshot.ready
        cards = trick.row if trick else () if paused else self._cards
        return {
            "scene": _scene(snapshot, named, len(cards), rounds.setup.method.row_length),
            "slots": rounds.setup.method.row_length,
            "cards": [spelt(card) for card in cards],
            "hidden": spelt(named.hidden) if named else None,
            "coin": named.coin if named else None,
            "words": named.message if named else None,
            "announcement": self._announcements,
            "panel": None if paused else self._panel_view(rounds),
        }


def _scene(snapshot: Snapshot, named: Trick | None, cards: int, slots: int) -> str:
    if named:
        return "celebrate" if snapshot.reveal and snapshot.reveal.card == named.hidden else "named"
    return "invite" if not cards else "laying" if cards < slots else "thinking"
