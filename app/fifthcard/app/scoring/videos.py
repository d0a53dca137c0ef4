"""Marks a recording or a video against the rounds that it should announce."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import permutations
from pathlib import Path

from tqdm import tqdm

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.options import Options
from fifthcard.app.reading.photos import judge
from fifthcard.app.reading.verdict import Verdict
from fifthcard.app.recording.playback import Playback
from fifthcard.app.scoring.marks import Mark, card_sent
from fifthcard.app.show.engine import Turn
from fifthcard.app.show.phases import Laid, Named, Ready, Revealed
from fifthcard.app.show.state import ShowState
from fifthcard.app.store.files import StoreError
from fifthcard.app.store.labels import Label, LabelledRound
from fifthcard.app.words.events import worded
from fifthcard.protocol import AnyCard, Method, Trick
from fifthcard.protocol.cards import listed
from fifthcard.vision.pictures import Picture
from fifthcard.vision.sources.frames import SourceError


def with_progress(turns: Iterable[Turn], name: str) -> Iterable[Turn]:
    """On a terminal."""
    return tqdm(turns, name[-30:], unit=" frames", leave=False, disable=None)


@dataclass
class _Heard:
    trick: Trick
    show: ShowState
    is_read: bool
    """False if it was typed, and the camera had not read that row."""
    event: dict[str, object]
    reveal: AnyCard | None = None


@dataclass(frozen=True)
class _Wanted:
    round: LabelledRound
    cards: tuple[AnyCard, ...] | None
    """None if the label's are known to be wrong, and only the card that was turned up can be believed."""
    hidden: AnyCard | None
    slip: str = ""


def _wanted(round_: LabelledRound, label: Label, method: Method) -> _Wanted:
    cards, reveal = round_.cards, round_.reveal
    sent = card_sent(cards, method) if round_.hidden is None else round_.hidden
    if reveal is None or reveal == sent:
        return _Wanted(round_, cards, sent)
    slip = f"The assistant slipped: {listed(cards)} sends {sent}, but {reveal} was turned up."
    if label.has_true_cards:
        return _Wanted(round_, cards, sent, slip)
    # A row that was read backwards is the program's fault.
    orders = [order for order in permutations(cards) if card_sent(order, method) == reveal]
    if orders and cards[::-1] not in orders:
        return _Wanted(round_, cards, sent, f"{slip} They should have lain as {listed(orders[0])}.")
    return _Wanted(round_, None, reveal)


def _how_near(show: ShowState, cards: Sequence[AnyCard]) -> tuple[int, bool]:
    return sum(each.card in cards for each in show.last_read.table.cards) if show.last_read else 0, show.stuck


class _Viewing:
    """Keeps each answer, and the moment that came nearest to each labelled round."""

    def __init__(self, rounds: Sequence[LabelledRound], turns: Iterable[Turn]) -> None:
        self.heard: list[_Heard] = []
        self.nearest: dict[LabelledRound, ShowState] = {}
        self.fault = ""
        self._offered: Trick | None = None
        try:
            for turn in turns:
                self._hear(turn)
                for round_ in rounds:
                    seen = (self.nearest.get(round_, turn.state), turn.state)
                    self.nearest[round_] = max(seen, key=lambda show: _how_near(show, round_.cards))
        except SourceError as error:
            self.fault = str(error)

    def _hear(self, turn: Turn) -> None:
        show = turn.state
        self._offered = show.phase.offer if isinstance(show.phase, Ready) else self._offered
        for happened, event in zip(turn.happened, worded(turn.happened, show, shipped_act()), strict=True):
            if isinstance(happened, Named | Laid):
                is_read = not happened.answer.is_typed or happened.answer.trick == self._offered
                self.heard.append(_Heard(happened.answer.trick, show, is_read, event.to_json()))
                self._offered = None
            elif isinstance(happened, Revealed) and self.heard:
                self.heard[-1].reveal = happened.card


def _evidence(show: ShowState | None) -> tuple[Picture, Verdict] | None:
    if show is None or show.last_read is None:
        return None
    verdict = judge(show.last_read.table, show.setup, show.shown_from)
    return Picture(show.last_read.picture_bgr, 1), verdict


def _misnaming(heard: _Heard, missed: Sequence[_Wanted]) -> str:
    reveals = [each.hidden for each in missed if each.cards is None]
    fault = f"but {reveals[0]} was turned up" if reveals else "which is not the label's next round"
    return f"At {heard.show.at:.1f} s it named {heard.trick.hidden} from {listed(heard.trick.row)}, {fault}."


def _miss(wanted: _Wanted, heard: Sequence[_Heard]) -> str:
    if any(each.trick.row == wanted.cards and not each.is_read for each in heard):
        return f"It did not read {listed(wanted.round.cards)}: the cards had to be entered."
    return f"It never announced {listed(wanted.cards) if wanted.cards else wanted.hidden}."


def _wrong_reveal(round_: LabelledRound, heard: _Heard) -> str:
    if not round_.gives_reveal or heard.reveal == round_.reveal:
        return ""
    if heard.reveal is None:
        return f"It never saw {round_.reveal} turned up."
    labelled = "none turned up" if round_.reveal is None else round_.reveal
    return f"It took {heard.reveal} for the hidden card, where the label has {labelled}."


def mark_video(label: Label, flags: Options, path: Path) -> Mark:
    try:
        playback = Playback(path, label, flags)
    except StoreError as error:
        return Mark(label, shortfalls=[str(error)], found={"rounds": []})
    wanted = [_wanted(round_, label, playback.setup.method) for round_ in label.rounds or ()]
    viewing = _Viewing(label.rounds or (), with_progress(playback, label.file))
    heard = [each for each in viewing.heard if each.is_read]
    from_any_row = {each.hidden for each in wanted if each.cards is None}
    matcher = SequenceMatcher(
        None,
        [(each.cards, each.hidden) for each in wanted],
        [
            (None if each.trick.hidden in from_any_row else each.trick.row, each.trick.hidden)
            for each in heard
        ],
        autojunk=False,
    )
    pairs: list[tuple[_Wanted, _Heard]] = []
    missed: list[_Wanted] = []
    unwanted: list[_Heard] = []
    for change, first, last, first_heard, last_heard in matcher.get_opcodes():
        if change == "equal":
            pairs += zip(wanted[first:last], heard[first_heard:last_heard], strict=True)
        else:
            missed += wanted[first:last]
            unwanted += heard[first_heard:last_heard]
    shortfalls = [_miss(each, viewing.heard) for each in missed]
    shortfalls += filter(None, (_wrong_reveal(each.round, answer) for each, answer in pairs))
    moments = [each.show for each in unwanted] + [viewing.nearest.get(each.round) for each in missed]
    return Mark(
        label,
        misnamed=[_misnaming(each, missed) for each in unwanted],
        shortfalls=[viewing.fault] if viewing.fault else shortfalls,
        notes=[
            *filter(None, (*(each.slip for each, _ in pairs), "" if viewing.fault else playback.difference))
        ],
        found={"rounds": [each.event for each in viewing.heard]},
        evidence=_evidence(next(iter(moments), heard[0].show if heard else None)),
    )
