"""What a show is waiting for, for the person who runs it."""

from collections.abc import Sequence

from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.checks import too_few
from fifthcard.app.show import phases
from fifthcard.app.show.happenings import sent_only_from
from fifthcard.app.show.proof.missing import CueWait, Missing, Wait
from fifthcard.app.show.proof.row import End, names
from fifthcard.app.show.slips import mistyped
from fifthcard.app.show.state import ShowState
from fifthcard.app.show.telling import coaching_of
from fifthcard.protocol import AnyCard, Method, Refusal
from fifthcard.protocol.cards import joined, listed, sentence, spoken, with_suit_signs
from fifthcard.protocol.method import Correction
from fifthcard.protocol.teaching.slips import check_row
from fifthcard.protocol.teaching.steps import ORDINALS

PEEKED = (
    "The hidden card has been face up in the camera's view. Start again with new cards, or put it face down "
    "and press Space."
)
FLICKER_S = 0.5
"""A row that is ready is still called so through a moment of poor looks."""
BY_KEY = "Press 1 for {one}, or 2 for {other}."
_WAITS: dict[str, str] = {
    Wait.HIDDEN: "Something hides a card: keep hands and sleeves clear of the row.",
    Wait.LEFTOVER: "{Cards} {is} left over from before. Pick up whatever belongs to this row and lay it "
    "again, or press Space to use {it}.",
    Wait.STRAY: "{Cards} lay there long before the others. If the row is finished, give the cue.",
    Wait.REVEALED_CARD: "{Cards} was the last round's hidden card. Take it out of view. If it belongs to "
    "this row, then lay it again.",
    Wait.ONE_AT_A_TIME: "Several cards are in view. Take them away, and show one at a time.",
    Wait.STILLNESS: "Waiting for the cards to lie still.",
    Wait.HANDS: "Waiting for hands to leave the cards.",
    CueWait.KEY: "The row is ready. Press Space to name the card.",
    CueWait.CUE_CARD: "The row is ready. Put the fifth card face down after it, or press Space.",
    CueWait.OLD_BACK: "The row is ready. I did not see that face-down card put down after it: if it is the "
    "fifth, lift it and put it back. Otherwise move it away and put the fifth there, or press Space.",
    CueWait.BACK_OUTSIDE: "The row is ready. That face-down card is too far from it: if it is the fifth, put "
    "it in line, right after the last card. Or press Space.",
    CueWait.UNREAD_FIFTH: "The row is ready, but I cannot make out what lies in the fifth place. If it is "
    "the fifth card, face down, press Space.",
    CueWait.KEY_FOR_A_FAN: "The fan is ready. Press Space to name the card, or lay the cards down.",
    CueWait.KEY_FOR_OLD_CARDS: "These are the last round's cards again. To name them, press Space.",
    Wait.WHICH_END: "The cards do not show which end is first.",
    Wait.ORDER: "That is not the order: lay {order}.",
    Wait.OTHER_END: "That is not the order: lay {order}. If they do lie so, press D.",
}
_NEXT_MOVE = {
    phases.Named: "Now turn the hidden card face up beside the row.",
    phases.Advised: "Hide one and lay the rest as shown. If that row is not seen, press Space.",
    phases.Laid: "The magician may look. Once they have named the card, turn it up.",
    phases.Revealed: "Clear the table, or lay the next cards.",
    phases.Peeked: PEEKED,
}
_NEXT_MOVE_IN_TURN = {
    phases.Named: "Now show the hidden card to the camera.",
    phases.Advised: "Put the card to hide face down, apart from the others. Then press Space.",
    phases.Laid: "The magician may look. Once they have named the card, show it to the camera.",
    phases.Revealed: "Put the cards back, and show the first of the next ones.",
}


def which_end(question: phases.AskingWhichEnd, how_to_answer: str) -> str:
    """`how_to_answer` may name each end's card and side: {one}, {one_side}, {other} and {other_side}."""
    one, other = map(spoken, question.ends)
    how = how_to_answer.format(one=one, other=other, one_side=question.sides[0], other_side=question.sides[1])
    return f"The cards do not show which end is first. {how}"


def miscount(phase: phases.Miscounted) -> str:
    return f"{phase.message} Start again from the first card."


def counted_so_far(cards: tuple[AnyCard, ...], setup: Setup) -> str:
    length = setup.cards_awaited
    if not cards:
        card = "the first card" if setup.is_magician else "any card of the hand"
        return f"Show {card} to the camera, by itself."
    so_far = f"{len(cards)} of {length}: {spoken(cards[-1])}."
    if len(cards) < length:
        return f"{so_far} Show the {ORDINALS[len(cards)]}. Backspace takes one back."
    if len(cards) > length:
        return f"{len(cards)} cards are too many. Backspace takes one back, and N starts again."
    return f"{so_far} {_cue_in_turn(setup)}".rstrip()


def _cue_in_turn(setup: Setup) -> str:
    if setup.sees_cue_card:
        return "Now show the back of the hidden card, or press Space."
    return "Press Space to name the card." if setup.cue else ""


def _about(words: str, cards: Sequence[AnyCard]) -> str:
    facts = {"is": "is", "it": "it"} if len(cards) == 1 else {"is": "are", "it": "them"}
    return words.format(**facts, Cards=sentence(joined([*map(spoken, cards)] or [""])), order=listed(cards))


def why_no_row(missing: Missing, length: int) -> str:
    if missing.refused:
        return missing.refused.message
    if missing.cause is Wait.CARDS:
        return too_few(len(missing.tracks), length)
    return _about(_WAITS[missing.cause], missing.about)


def correction(show: ShowState) -> Correction | None:
    """For a row that has been laid wrongly from the hand that was entered."""
    rest = [*show.game.hand.difference(row := show.missing.about)]
    is_mislaid = show.missing.cause is Wait.SLIP and len(rest) == 1
    return check_row(show.setup.method, row, rest[0]) if is_mislaid else None


def _slip(show: ShowState) -> str:
    if (wrong := correction(show)) is None:
        stranger = next(card for card in show.missing.about if card not in show.game.hand)
        return f"{sentence(spoken(stranger))} is not in the hand that was entered. Press A to enter it again."
    order = with_suit_signs(listed(wrong.repaired.row))
    remedy = f"Press N, and have them shown as {order}." if show.setup.one_by_one else wrong.remedy
    if wrong.repaired.row == show.missing.about[::-1] and not show.setup.one_by_one:
        remedy += " Or press D, if it is being read from the wrong end."
    return f"The order does not fit the hand that was entered. {remedy}"


def _coaching(show: ShowState) -> str:
    if (coaching := coaching_of(show.game)) is None:
        return "The visitor may look. Press Space, and the screen shows them how to find the card."
    if coaching.number < coaching.total:
        step = f"step {coaching.number} of {coaching.total}"
        return f"The visitor is at {step}. Press Space when they are ready."
    reveal = "show the hidden card to the camera" if show.setup.one_by_one else "turn the hidden card up"
    return f"Once the visitor has said their card, {reveal}. The left arrow goes back a step."


def what_is_missing(show: ShowState) -> str:
    missing, setup = show.missing, show.setup
    if missing.cause is Wait.SLIP:
        return _slip(show)
    if setup.one_by_one and missing.cause in (Wait.CARDS, Refusal.TOO_MANY_CARDS, *CueWait):
        return counted_so_far(show.game.count.cards, setup)
    if missing.cause is Wait.CARDS:
        left = [card for card in names(show.faces) if card in show.game.leftovers.cards]
        if left and not missing.tracks:
            return "The cards on the table are left over from before. Pick them up, and lay new ones."
        count = too_few(len(missing.tracks), setup.cards_awaited, "row" if setup.is_magician else "hand")
        return count + _about(" {Cards} {is} left over from before.", left) if left else count
    return why_no_row(missing, setup.method.row_length)


def awaiting_cue(show: ShowState) -> str:
    if not isinstance(show.phase, phases.Ready):
        return _WAITS[CueWait.KEY]
    if show.setup.one_by_one:
        return _cue_in_turn(show.setup)
    usual = CueWait.CUE_CARD if show.setup.sees_cue_card else CueWait.KEY
    return _WAITS[show.missing.cause if isinstance(show.missing.cause, CueWait) else usual]


def status(show: ShowState, how_to_answer: str = BY_KEY) -> str:
    game, phase, missing = show.game, show.phase, show.missing
    if isinstance(phase, phases.AskingWhichEnd):
        return which_end(phase, how_to_answer)
    if game.is_coaching:
        return _coaching(show)
    if seen := mistyped(game):
        row = with_suit_signs(listed(seen.row))
        return f"The camera now sees {row}, which is not what was entered. Press Space to name that row."
    is_flicker = missing.is_ordinary and not show.camera_fault and show.at - game.missing_since < FLICKER_S
    if isinstance(phase, phases.Typed) or (isinstance(phase, phases.Ready) and is_flicker):
        return awaiting_cue(show)
    if show.camera_fault and not isinstance(phase, phases.Advised | phases.Laid):
        return f"{show.camera_fault} I keep trying it."
    if isinstance(phase, phases.Miscounted):
        return miscount(phase)
    if game.is_experimenting:
        return '"Is it peeking?" is open, so swaps only show what they would send. Press P to go back.'
    next_move = (_NEXT_MOVE | _NEXT_MOVE_IN_TURN if show.setup.one_by_one else _NEXT_MOVE).get(type(phase))
    is_laying_again = isinstance(phase, phases.Peeked) and missing.tracks
    if next_move is None or show.stuck or not missing.is_ordinary or is_laying_again:
        return what_is_missing(show)
    is_standing = isinstance(phase, phases.Named) and show.setup.cue and not show.setup.one_by_one
    return f"{next_move} To name these cards afresh, press N first." if is_standing else next_move


def was_read_backwards(round_: phases.Revealed, method: Method) -> bool:
    return sent_only_from(method, round_.answer.trick.row, round_.card) is End.OTHER


def mistake(round_: phases.Revealed, show: ShowState) -> str:
    """For a wrong reveal."""
    answer, direction = round_.answer, show.direction
    message = f"It was {spoken(round_.card)}, not {spoken(answer.trick.hidden)}."
    if not was_read_backwards(round_, show.setup.method):
        return message
    if show.setup.one_by_one:
        remedy = "the cards were shown last to first"
    elif answer.is_typed:
        remedy = "it was entered backwards"
    elif direction.start is None:
        remedy = "next time I will ask which card is first"
    elif direction.start != answer.start:
        remedy = f"from now on rows start at the {direction.start}"
    else:
        remedy = "if the assistant has changed sides, or the wrong end was chosen, press D"
    return f"{message} Read from the other end, the row does send it: {remedy}."


def reveal_status(show: ShowState) -> str | None:
    if not isinstance(round_ := show.phase, phases.Revealed):
        return None
    return f"{sentence(spoken(round_.card))}: right!" if round_.is_right else mistake(round_, show)
