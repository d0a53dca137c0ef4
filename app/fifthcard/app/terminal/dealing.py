"""`check --deal` in a terminal, which asks about each card that cannot be read."""

from collections.abc import Iterator
from queue import SimpleQueue

from fifthcard.app.check.deal import Deal, DealState, name_in
from fifthcard.app.show.state import ShowState
from fifthcard.app.terminal.keys import END, Line, listening
from fifthcard.app.terminal.screen import Screen
from fifthcard.protocol.cards import listed
from fifthcard.protocol.errors import FifthcardError

AFTERWARDS_S = 8.0
"""Once the whole deck is read, there is this long for each joker and for the back."""
_REQUEST = (
    "Now deal through the deck, face up, a card or a few at a time, with the jokers and one back. Press "
    "Enter when you have finished."
)


def _question(state: DealState) -> str:
    which = f"the card that lies with {listed(state.beside)}" if state.beside else "this card"
    return (
        f"I cannot read {which}. Leave it there, and type what it is: such as KS, or joker, or back. Enter "
        "alone skips it."
    )


def _news(state: DealState, last: DealState) -> Iterator[str]:
    if state.question != last.question:
        yield from ["That card has gone, or I can read it now."] * bool(last.question)
        yield from [_question(state)] * bool(state.question)
    if state.advice and state.advice != last.advice:
        yield state.advice


def _answer(deal: Deal, key: int, text: str, screen: Screen) -> None:
    try:
        deal.answer(key, name := name_in(text) if text else None)
    except FifthcardError as error:
        screen.tell(str(error))
    else:
        screen.tell(f"I will remember it as {name}." if name else "Skipped.")


def deal_through(
    deal: Deal, states: Iterator[ShowState], screen: Screen, wait_s: float, is_live: bool
) -> None:
    """A video file waits for each answer. A camera cannot, so its question lapses when the card goes."""
    screen.tell(_REQUEST)
    keys, line, last, news_at = SimpleQueue[str](), Line(), deal.state, None
    has_keyboard, is_too_late = True, False
    with listening(keys.put):
        for show in states:
            deal.follow(show)
            news_at = show.at if news_at is None else news_at
            if (state := deal.state) != last:
                for words in _news(state, last):
                    screen.tell(words)
                # What has been typed so far was meant for another card.
                is_too_late |= bool(line.text) and state.question != last.question
                last, news_at = state, show.at
            while has_keyboard and (not keys.empty() if is_live else deal.state.question):
                screen.status(f"What is it? {line.text}" * bool(state.question))
                has_keyboard = (key := keys.get()) != END
                if (text := line.add(key)) is None:
                    continue
                if question := None if is_too_late else deal.state.question:
                    _answer(deal, question.key, text, screen)
                    last = deal.state
                elif text:
                    screen.tell("I was not asking about that card, so nothing was kept.")
                elif not is_too_late:
                    return
                is_too_late = False
            if show.at - news_at > (wait_s if state.unread or state.question else min(wait_s, AFTERWARDS_S)):
                return
            screen.status(f"What is it? {line.text}" if state.question else state.progress)
