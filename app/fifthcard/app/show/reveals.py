"""Whether a card has been turned up, and what it shows."""

from fifthcard.app.config.setup import OPPOSITE, Start
from fifthcard.app.show.direction import Direction
from fifthcard.app.show.in_play import InPlay, Spent
from fifthcard.app.show.round import Phase, Round
from fifthcard.app.show.row import are_still, lies_with
from fifthcard.protocol import Method
from fifthcard.protocol.cards import spoken
from fifthcard.protocol.method import sends
from fifthcard.vision.tracking.tracked import TrackedCard, TrackedTable


def right_reveal(round_: Round, table: TrackedTable, spent: Spent) -> TrackedCard | None:
    """The named card, anywhere, even in a hand."""
    if round_.named is None or round_.is_right:
        return None
    hidden = round_.named.hidden
    return next(
        (each for each in table.cards if each.card == hidden and each.trusted and each.laying not in spent),
        None,
    )


def wrong_reveal(
    round_: Round, table: TrackedTable, play: InPlay, settle_s: float, at: float
) -> TrackedCard | None:
    """Another card, if it came alone and lies still with the whole row."""
    awaits_one = round_.phase is Phase.ANNOUNCED and round_.cards and not round_.is_experimenting
    if not awaits_one or len(play.lying) != 1 or play.carried:
        return None
    (card,), row = play.lying, [each for each in table.cards if each.card in round_.cards]
    is_one = (
        card.trusted
        and card.card not in round_.own_cards
        and len(row) >= len(round_.cards)
        and are_still([card], settle_s, at)
        and lies_with(card, row)
    )
    return card if is_one else None


def start_shown(round_: Round, method: Method) -> Start | None:
    """The only end from which the row, as the camera read it, sends the card that was turned up."""
    card, seen = round_.turned_up, round_.sighting
    if card is None or seen is None or round_.named is None:
        return None
    if round_.named.row not in (seen.order, seen.order[::-1]):
        return None
    forwards, backwards = (sends(method, order, card) for order in (seen.order, seen.order[::-1]))
    return None if forwards == backwards else seen.start if forwards else OPPOSITE[seen.start]


def was_only_reversed(round_: Round, method: Method) -> bool:
    if round_.named is None or round_.turned_up is None or round_.is_right:
        return False
    return sends(method, round_.named.row[::-1], round_.turned_up)


def mistake_message(round_: Round, method: Method, direction: Direction) -> str | None:
    """None unless a wrong card has been turned up."""
    if round_.named is None or round_.turned_up is None or round_.is_right:
        return None
    message = f"It was {spoken(round_.turned_up)}, not {spoken(round_.named.hidden)}."
    if not was_only_reversed(round_, method):
        return message
    if round_.typed:
        remedy = "it was entered backwards"
    elif direction.start == start_shown(round_, method):
        remedy = f"from now on rows start at the {direction.start}"
    else:
        remedy = "leave the cards as they are, and if the assistant has changed sides, press D"
    return f"{message} Read from the other end, the row does send it: {remedy}."
