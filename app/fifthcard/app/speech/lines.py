"""Everything that the voice can say, by the name of its clip."""

from fifthcard.app.act.act import Act
from fifthcard.protocol import DECK, AnyCard, Joker
from fifthcard.protocol.teaching.steps import phrase

_CARDS: tuple[AnyCard, ...] = (*sorted(DECK, key=lambda card: card.suit), Joker.BLACK, Joker.RED)
_NUMBERS = (*range(20), *range(20, 100, 10))

NUMBER_WORDS = {
    "number": "number",
    **{f"number-{number}": f"{number}." for number in _NUMBERS},
    "hundred": "hundred.",
    "thousand": "thousand.",
}
"""These are recorded in English only."""
FANFARE = "fanfare"
"""It has no words, so every language shares it."""
_SPOKEN_SECTIONS = {"build-up": "build-up", "mishaps": "mishap", "hints": "hint", "coach": "coach"}
"""Each line under these headings has a clip, whose name begins so."""


def clip_of(line: str) -> str:
    section, _, name = line.partition(".")
    return f"{_SPOKEN_SECTIONS[section]}-{name}" if section in _SPOKEN_SECTIONS else name


def script(act: Act) -> dict[str, str]:
    """What each clip of an act says, but for the numbers."""
    return {
        "lead-in": act.say("show.lead-in"),
        **{str(card): act.name_of(card) for card in _CARDS},
        **{f"coin-{side}": act.say("coin.shows", coin=phrase(f"coin.{side}")) for side in "HT"},
        "laid": act.say("swapped.laid"),
        "sound-check": act.say("show.sound-check"),
        **{clip_of(line): act.say(line) for line in act.lines if line.partition(".")[0] in _SPOKEN_SECTIONS},
    }


def _number_clips(number: int) -> list[str]:
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if number >= size:
            times, rest = divmod(number, size)
            return [*_number_clips(times), name, *(_number_clips(rest) if rest else [])]
    if number in _NUMBERS:
        return [f"number-{number}"]
    return [f"number-{number - number % 10}", f"number-{number % 10}"]


def card_clips(hidden: AnyCard, coin: str | None) -> list[str]:
    card = ["number", *_number_clips(hidden)] if isinstance(hidden, int) else [str(hidden)]
    return [*card, *([f"coin-{coin}"] if coin else [])]


def naming_clips(hidden: AnyCard, coin: str | None) -> list[str]:
    # The lead-in also wakes a Bluetooth speaker, which would swallow the rank.
    return ["lead-in", *card_clips(hidden, coin)]
