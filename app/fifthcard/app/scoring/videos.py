"""Marks a recording or a video against the rounds that it should announce."""

from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

from fifthcard.app.config.options import Options
from fifthcard.app.reading.photos import judge
from fifthcard.app.recording.playback import Playback
from fifthcard.app.scoring.marks import Mark
from fifthcard.app.show.phases import Laid, Named, Ready, Revealed
from fifthcard.app.show.state import ShowState
from fifthcard.app.store.files import StoreError
from fifthcard.app.store.labels import Label, LabelledRound
from fifthcard.app.words.events import Event
from fifthcard.protocol import AnyCard, Method, Trick
from fifthcard.protocol.cards import listed
from fifthcard.protocol.method import sends
from fifthcard.vision.pictures import Picture


@dataclass
class _Heard:
    trick: Trick
    show: ShowState
    is_read: bool
    """False if it was typed, and the camera had not read that row."""
    event: Event
    reveal: AnyCard | None = None


@dataclass
class _Wanted:
    round: LabelledRound
    cards: tuple[AnyCard, ...] | None
    """None if the label's are known to be wrong, and only the card that was turned up can be believed."""
    hidden: AnyCard | None
    slip: str = ""
    nearest: ShowState | None = None
    """The moment that showed it best."""
    answer: _Heard | None = None

    def fits(self, trick: Trick) -> bool:
        return trick.hidden == self.hidden and self.cards in (None, trick.row)

    def nearness(self, show: ShowState) -> tuple[int, bool]:
        seen = show.last_read.table.cards if show.last_read else ()
        return sum(each.card in self.round["cards"] for each in seen), show.stuck


def _wanted(round_: LabelledRound, label: Label, method: Method) -> _Wanted:
    cards, hidden, reveal = round_["cards"], round_.get("hidden"), round_.get("reveal")
    sent = trick.hidden if hidden is None and (trick := method.sent_by(cards)) else hidden
    if reveal is None or reveal == sent:
        return _Wanted(round_, cards, sent)
    slip = f"The assistant slipped: {listed(cards)} sends {sent}, but {reveal} was turned up."
    if label.has_true_cards:
        return _Wanted(round_, cards, sent, slip)
    # A row that was read backwards is the program's fault.
    orders = [order for order in permutations(cards) if sends(method, order, reveal)]
    if orders and cards[::-1] not in orders:
        return _Wanted(round_, cards, sent, f"{slip} They should have lain as {listed(orders[0])}.")
    return _Wanted(round_, None, reveal)


def _watch(playback: Playback, wanted: list[_Wanted]) -> list[_Heard]:
    heard: list[_Heard] = []
    offered = None
    for turn, events in playback.play():
        show = turn.state
        offered = show.phase.offer if isinstance(show.phase, Ready) else offered
        for happened, event in zip(turn.happened, events, strict=True):
            if isinstance(happened, Named | Laid):
                is_read = not happened.answer.is_typed or happened.answer.trick == offered
                heard.append(_Heard(happened.answer.trick, show, is_read, event))
                offered = None
            elif isinstance(happened, Revealed) and heard:
                heard[-1].reveal = happened.card
        for each in wanted:
            each.nearest = max(each.nearest or show, show, key=each.nearness)
    return heard


def _pair_in_order(wanted: list[_Wanted], answers: list[_Heard]) -> list[_Heard]:
    """Gives each round its answer, and returns those that belong to none."""
    unwanted = []
    for answer in answers:
        if fitting := next((each for each in wanted if each.fits(answer.trick)), None):
            fitting.answer = answer
            wanted = wanted[wanted.index(fitting) + 1 :]
        else:
            unwanted.append(answer)
    return unwanted


def _misnaming(heard: _Heard, missed: list[_Wanted]) -> str:
    reveals = [each.hidden for each in missed if each.cards is None]
    fault = f"but {reveals[0]} was turned up" if reveals else "which is not the label's next round"
    return f"At {heard.show.at:.1f} s it named {heard.trick.hidden} from {listed(heard.trick.row)}, {fault}."


def _shortfall(wanted: _Wanted, heard: list[_Heard]) -> str:
    if wanted.answer is None:
        if any(each.trick.row == wanted.cards and not each.is_read for each in heard):
            return f"It did not read {listed(wanted.round['cards'])}: the cards had to be entered."
        return f"It never announced {listed(wanted.cards) if wanted.cards else wanted.hidden}."
    seen = wanted.answer.reveal
    if (reveal := wanted.round.get("reveal", seen)) == seen:
        return ""
    if seen is None:
        return f"It never saw {reveal} turned up."
    labelled = "none turned up" if reveal is None else reveal
    return f"It took {seen} for the hidden card, where the label has {labelled}."


def mark_video(label: Label, flags: Options, path: Path) -> Mark:
    try:
        playback = Playback(path, label, flags)
    except StoreError as error:
        return Mark(label, shortfalls=[str(error)], found={"rounds": []})
    wanted = [_wanted(round_, label, playback.setup.method) for round_ in label.rounds or ()]
    heard = _watch(playback, wanted)
    read = [each for each in heard if each.is_read]
    unwanted = _pair_in_order(wanted, read)
    missed = [each for each in wanted if each.answer is None]
    shortfalls = [playback.fault] if playback.fault else [_shortfall(each, heard) for each in wanted]
    notes = [each.slip for each in wanted if each.answer] + [playback.difference]
    shown = (
        [each.show for each in unwanted] + [each.nearest for each in missed] + [each.show for each in read]
    )
    evidence = None
    if shown and (show := shown[0]) and show.last_read:
        verdict = judge(show.last_read.table, show.setup, show.shown_from)
        evidence = Picture(show.last_read.picture_bgr, 1), verdict
    return Mark(
        label,
        misnamed=[_misnaming(each, missed) for each in unwanted],
        shortfalls=[*filter(None, shortfalls)],
        notes=[*filter(None, notes)],
        found={"rounds": [each.event.to_json() for each in heard]},
        evidence=evidence,
    )
