"""What a show is waiting for, for the person who runs it."""

from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.advice import too_few_for_a_hand
from fifthcard.app.reading.verdict import too_few
from fifthcard.app.show.answers import sent_only_from
from fifthcard.app.show.direction import Basis
from fifthcard.app.show.round import Advised, AskingWhichEnd, Laid, Named, Peeked, Ready, Revealed, Typed
from fifthcard.app.show.state import ShowState
from fifthcard.app.show.table.count import IDLE_S
from fifthcard.app.show.table.holdups import Holdup
from fifthcard.app.show.table.row import End, Row
from fifthcard.protocol import AnyCard, Method, Refusal
from fifthcard.protocol.cards import counted, listed, sentence, spoken
from fifthcard.protocol.teaching.steps import ORDINALS

PEEKED = (
    "The hidden card has been face up in the camera's view. Start again with new cards, or put it face down "
    "and press Space."
)
BY_KEY = "Press 1 for {one}, or 2 for {other}."
_HOLDUPS = {
    "hands": "Waiting for hands to leave the cards.",
    "hidden": "Something hides a card: keep hands and sleeves clear of the row.",
    "moving": "Waiting for the cards to lie still.",
    Refusal.PEEKED: PEEKED,
}
_NEXT_MOVE = {
    Named: "Named: turn the hidden card face up beside the row.",
    Advised: "Hide one and lay the rest as shown. Once it is out of sight, a cue confirms too.",
    Laid: "The magician may look. Once they have named the card, turn it up.",
    Revealed: "Clear the table, or lay the next cards.",
}


def which_end(row: Row, how_to_answer: str) -> str:
    """`how_to_answer` may name each end's card and side: {one}, {one_side}, {other} and {other_side}."""
    (one, other), (one_side, other_side) = map(spoken, row.ends), map(row.side_of, End)
    how = how_to_answer.format(one=one, other=other, one_side=one_side, other_side=other_side)
    return f"The cards do not show which end is first. {how}"


def _too_few(show: ShowState, count: int) -> str:
    return (too_few_for_a_hand if show.setup.play == "assistant" else too_few)(
        count, show.setup.cards_awaited
    )


def _held_up(holdup: Holdup, show: ShowState) -> str:
    if holdup.refused:
        return holdup.refused.message
    match holdup.cause:
        case Refusal.TOO_FEW_CARDS:
            return _too_few(show, len(holdup.cards))
        case "leftover":
            which = f"{' and '.join(map(spoken, holdup.about))} {'is' if len(holdup.about) == 1 else 'are'}"
            return (
                f"Only {counted(len(holdup.cards), 'new card')}: {which} left over from before. "
                "Pick up whatever belongs to this row and lay it again, or press Space."
            )
        case "order" | "backwards":
            turn = " If they do lie so, press D." if holdup.cause == "backwards" else ""
            return f"That is not the order: lay {listed(holdup.about)}.{turn}"
    fragments = "Part of a card cannot be read: lay each card flat, a little apart from the others."
    return _HOLDUPS.get(holdup.cause, fragments)


def awaiting_cue(show: ShowState) -> str:
    round_, setup = show.round, show.setup
    # The printed deck has plain backs, which cannot be told from any other paper.
    if not isinstance(round_, Ready) or setup.cue != "card" or setup.cards == "numbered":
        return "The row is ready. Press Space to name the card."
    if round_.row.has_older_back:
        return (
            "The row is ready. I did not see that face-down card put down after it: if it is the fifth, "
            "lift it and put it back. Otherwise put the fifth face down, or press Space."
        )
    return "The row is ready. Put the fifth card face down after it, or press Space."


def counted_so_far(cards: tuple[AnyCard, ...], setup: Setup) -> str:
    if not cards:
        return "Show the first card to the camera, by itself."
    so_far = f"{len(cards)} of {setup.method.row_length}: {spoken(cards[-1])}."
    is_last = len(cards) == setup.method.row_length
    return so_far if is_last else f"{so_far} Show the {ORDINALS[len(cards)]}. Backspace takes one back."


def _one_by_one(show: ShowState) -> str:
    count = show.game.count
    if show.holdup:
        return _held_up(show.holdup, show)
    if count.passed_over is not None and not count.cards:
        is_old = count.passed_over in count.last_round
        why = (
            "It was in the last round: to use it again now, press N first."
            if is_old
            else "If it is the first card, take it away and show it again."
        )
        return f"{sentence(spoken(count.passed_over))} is not counted. {why}"
    match show.round:
        case Named():
            return "Named: show the hidden card to the camera."
        case Peeked():
            return "The hidden card has been in the camera's view. Start again, one card at a time."
    why = (
        f"No card came for {IDLE_S:.0f} s, so it has started again. "
        if count.lapsed and not count.cards
        else ""
    )
    return why + counted_so_far(count.cards, show.setup)


def status(show: ShowState, how_to_answer: str = BY_KEY) -> str:
    round_, holdup, game = show.round, show.holdup, show.game
    if isinstance(round_, AskingWhichEnd):
        return which_end(round_.row, how_to_answer)
    if isinstance(round_, Ready | Typed) and not (holdup and (show.stuck or not holdup.is_ordinary)):
        return awaiting_cue(show)
    if show.camera_fault and not isinstance(round_, Advised | Laid):
        return f"{show.camera_fault} I keep trying it."
    if show.setup.is_one_by_one:
        return _one_by_one(show)
    if game.is_experimenting:
        return '"Is it peeking?" is open, so swaps only show what they would send. Press P to go back.'
    if holdup and (show.stuck or not (game.on_show and holdup.is_ordinary)):
        return _held_up(holdup, show)
    if isinstance(round_, Named) and show.setup.cue:
        return f"{_NEXT_MOVE[Named]} To name these cards afresh, press N first."
    if next_move := _NEXT_MOVE.get(type(round_)):
        return next_move
    if game.seen.foreign_cards:
        return "The cards on the table are left over from the set-up or from practice. Pick them up."
    if any(each.trusted and not game.seen.is_fresh(each) for each in show.table.cards):
        count = show.setup.cards_awaited
        return f"The cards on the table are left over from before: lay {count} new ones, or press Space."
    return _too_few(show, 0)


def was_read_backwards(round_: Revealed, method: Method) -> bool:
    return sent_only_from(method, round_.answer.trick.row, round_.card) is End.OTHER


def mistake(round_: Revealed, show: ShowState) -> str:
    """For a wrong reveal."""
    answer, direction = round_.answer, show.direction
    message = f"It was {spoken(round_.card)}, not {spoken(answer.trick.hidden)}."
    if not was_read_backwards(round_, show.setup.method):
        return message
    if show.setup.is_one_by_one:
        remedy = "the cards were shown last to first"
    elif answer.typed:
        remedy = "it was entered backwards"
    elif direction.basis is Basis.DOUBTED:
        remedy = "next time I will ask which card is first"
    elif direction.start and direction.start != answer.start:
        remedy = f"from now on rows start at the {direction.start}"
    else:
        remedy = "if the assistant has changed sides, or the wrong end was chosen, press D"
    return f"{message} Read from the other end, the row does send it: {remedy}."


def reveal_status(show: ShowState) -> str | None:
    if not isinstance(round_ := show.round, Revealed):
        return None
    return f"{sentence(spoken(round_.card))}: right!" if round_.is_right else mistake(round_, show)
