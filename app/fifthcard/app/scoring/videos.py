"""Marks a recorded show against the rounds that it should announce."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.verdict import Verdict, judge
from fifthcard.app.scoring.marks import Mark, card_sent
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.state import ShowState
from fifthcard.app.store.labels import Label, LabelledRound
from fifthcard.app.words.events import Event, worded
from fifthcard.protocol import AnyCard
from fifthcard.protocol.cards import listed
from fifthcard.vision.pictures import Picture
from fifthcard.vision.sources.frames import SourceError
from fifthcard.vision.sources.video import open_video


def _evidence(show: ShowState | None) -> tuple[Picture, Verdict] | None:
    if show is None or show.last_read is None:
        return None
    return Picture(show.last_read.picture_bgr, 1), judge(
        show.last_read.table, show.setup.method, show.shown_from
    )


def _how_near(show: ShowState, cards: Sequence[AnyCard]) -> tuple[int, bool]:
    return sum(each.card in cards for each in show.last_read.table.cards) if show.last_read else 0, show.stuck


class _Viewing:
    """Keeps the moment of each announcement, and the one that came nearest to each labelled round."""

    def __init__(self, rounds: Sequence[LabelledRound], setup: Setup, path: Path) -> None:
        self.announced: list[tuple[Event, ShowState]] = []
        self.faults: list[str] = []
        engine = Engine(setup)
        self.nearest = dict.fromkeys(rounds, engine.state)
        try:
            for happened in engine.run(open_video(path)):
                show = engine.state
                events = worded(happened, show, shipped_act())
                self.announced += [(event, show) for event in events if event.event == "announce"]
                for round_, best in self.nearest.items():
                    if best.last_read is None or _how_near(show, round_.cards) > _how_near(
                        best, round_.cards
                    ):
                        self.nearest[round_] = show
        except SourceError as error:
            self.faults.append(str(error))


def mark_video(label: Label, setup: Setup, path: Path) -> Mark:
    wanted = [
        LabelledRound(cards, card_sent(cards, setup.method) if hidden is None else hidden)
        for cards, hidden in label.rounds or ()
    ]
    viewing = _Viewing(wanted, setup, path)
    heard = [LabelledRound(event.row or (), event.hidden) for event, _ in viewing.announced]
    changes = [
        each for each in SequenceMatcher(None, wanted, heard, False).get_opcodes() if each[0] != "equal"
    ]
    missed = [round_ for _, first, last, _, _ in changes for round_ in wanted[first:last]]
    unwanted = [each for *_, first, last in changes for each in viewing.announced[first:last]]
    moments = [show for _, show in unwanted] + [viewing.nearest[round_] for round_ in missed]
    return Mark(
        label,
        misnamed=[
            f"At {event.at:.1f} s it named {event.hidden} from {listed(event.row or ())}, which is not the "
            "label's next round."
            for event, _ in unwanted
        ],
        shortfalls=viewing.faults or [f"It never announced {listed(round_.cards)}." for round_ in missed],
        found={"rounds": [event.to_json() for event, _ in viewing.announced]},
        evidence=_evidence(next(iter(moments), None)),
    )
