"""One reader for each kind of card, loaded when first wanted."""

from functools import cache

from fifthcard.app.config.setup import CardKind
from fifthcard.vision.numbered import NumberedCardReader
from fifthcard.vision.reader import PlayingCardReader


@cache
def reader_for(cards: CardKind) -> NumberedCardReader | PlayingCardReader:
    return NumberedCardReader() if cards == "numbered" else PlayingCardReader()
