"""Everything that the voice can say, by the name of its clip."""

from pathlib import Path
from typing import TYPE_CHECKING

from fifthcard.protocol import DECK, AnyCard, Joker, Refusal
from fifthcard.protocol.cards import spoken

if TYPE_CHECKING:
    from fifthcard.app.show.events import Event

CLIPS = Path(__file__).parent / "clips"

HINTS = {
    "hint-spread": "Spread them a little.",
    "hint-line": "Lay them in one straight line for me.",
    "hint-too-many": "I sense one card too many.",
    "hint-cut-off": "Bring them towards the middle.",
    "hint-light": "The spirits need a little more light.",
    "hint-glare": "Something dazzles me. Move them out of the light.",
    "hint-closer": "Bring them a little closer.",
    "hint-joker": "There is a joker among us.",
    "hint-order": "The cards are restless. Check their order.",
    "hint-hands": "Take your hands away, and let me see.",
    "hint-still": "Let the cards lie still for me.",
    "hint-missing": "One card is missing.",
    "hint-leftover": "One of these cards is left over from before.",
}
_HINT_BY_CAUSE: dict[str, str] = {
    Refusal.NOT_A_ROW: "hint-line",
    Refusal.TOO_MANY_CARDS: "hint-too-many",
    Refusal.JOKER: "hint-joker",
    Refusal.REPEATED_CARD: "hint-order",
    Refusal.IMPOSSIBLE_ROW: "hint-order",
    Refusal.TOO_FEW_CARDS: "hint-missing",
    Refusal.PEEKED: "hint-too-many",
    "hands": "hint-hands",
    "moving": "hint-still",
    "leftover": "hint-leftover",
    "cut-off": "hint-cut-off",
    "too-dark": "hint-light",
    "glare": "hint-glare",
    "too-small": "hint-closer",
    "blurred": "hint-closer",
}
_CARDS: tuple[AnyCard, ...] = (*DECK, Joker.BLACK, Joker.RED)
_NUMBERS = (*range(20), *range(20, 100, 10))

LINES = {
    "lead-in": "Your card is,",
    **{str(card): f"{spoken(card)}." for card in _CARDS},
    "number": "number",
    **{f"number-{number}": f"{number}." for number in _NUMBERS},
    "hundred": "hundred.",
    "thousand": "thousand.",
    "coin-H": "And the coin shows heads.",
    "coin-T": "And the coin shows tails.",
    "sound-check": "Can you hear me at the back?",
    **HINTS,
}


def _number_clips(number: int) -> list[str]:
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if number >= size:
            return [
                *_number_clips(number // size),
                name,
                *(_number_clips(number % size) if number % size else []),
            ]
    if number in _NUMBERS:
        return [f"number-{number}"]
    return [f"number-{number - number % 10}", f"number-{number % 10}"]


def naming_clips(hidden: AnyCard, coin: str | None) -> list[str]:
    # The lead-in also wakes a Bluetooth speaker, which would swallow the rank.
    card = ["number", *_number_clips(hidden)] if isinstance(hidden, int) else [str(hidden)]
    return ["lead-in", *card, *([f"coin-{coin}"] if coin else [])]


def clips_for(event: "Event") -> list[str]:
    if event.hidden is not None:
        return naming_clips(event.hidden, event.coin)
    return [event.hint] if event.hint else []


def hint_for(cause: str) -> tuple[str, str]:
    """A clip's name and its words: a remedy that keeps in character."""
    name = _HINT_BY_CAUSE.get(cause, "hint-spread")
    return name, HINTS[name]
