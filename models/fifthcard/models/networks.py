"""Each network, with the thresholds that are fitted to it and ship beside it in the manifest.

A logit is the network's own output, where 0 is even odds. All else is a probability, unless it says so.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias, get_type_hints

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from fifthcard.models.labels import RANKS, SUITS, Kind
from fifthcard.protocol.errors import FifthcardError

SHIPPED = Path(__file__).parent
LARGEST_BATCH = 10
"""Five cards. The runtime never gives back the memory of its largest batch, and a show lasts hours."""
MANIFEST = "manifest.json"
LABELS = {
    "version": 2,
    "ranks": list(RANKS),
    "suits": list(SUITS),
    "kinds": [kind.name.lower() for kind in Kind],
}

Inference: TypeAlias = Callable[[NDArray[Any]], NDArray[Any]]
"""From a batch of 8-bit BGR pictures to a batch of outputs."""


@dataclass(frozen=True)
class Network:
    run: Inference

    def rows(self, crops: list[NDArray[Any]]) -> NDArray[Any]:
        """A row of outputs for each crop, of which there may be none."""
        return self.run(np.array(crops)) if crops else np.empty((0, 1))


@dataclass(frozen=True)
class Outliner(Network):
    body: float
    core: float
    """The logits at which the body and the core of a card end."""
    false_taper: float
    """A blob's round corners often make a kite of it. This share of its taper is not perspective."""
    shrink: float
    """A quadrilateral around a blob is a little larger than the blob, and is scaled by this."""


@dataclass(frozen=True)
class CardDetector(Outliner):
    buried: float
    """The logit at which a face may be lying under others."""
    faint_paper: float
    sure_paper: float
    """The logits at which something may be part of a face, and at which it surely is."""


@dataclass(frozen=True)
class Aligner(Network):
    settled: float
    """A share of the card's side. After a larger move than this, the aligner looks again."""


@dataclass(frozen=True)
class Classifier(Network):
    temperature: float
    """Divides the logits, so that a confidence can be read as a probability."""
    trust: float
    """The lowest confidence at which a card is named."""
    sure: float
    """Below this a reading is checked by a second one, even if it is trusted."""
    shortest_px: float
    """Nothing shorter is trusted."""


@dataclass(frozen=True)
class CardClassifier(Classifier):
    face_up: float
    """Below this an outline is taken for a back or for no card."""
    no_face: float
    """Below this it is so, even where the card detector sees a face."""
    whole_face: float
    """Above this an unread outline is one whole card, and no fragment."""
    back: float
    face_in_a_back: float
    """A back is likelier than the first of these to be one, and less likely than the second to be a face."""
    sure_back: float
    """The first, for what only the coarse detector has outlined. That is often the gap between two cards."""
    mirror_vote: float
    """The logits of all the cards together must pass this, either way, to say if the picture is mirrored."""
    untouched: float
    touched: float
    """Between these logits it can take dark fingers for black pips, and a court's robe for a finger."""


@dataclass(frozen=True)
class KindClassifier(Network):
    weight_of_halves: float
    """How much the card classifier's own opinion counts, against 1 for this network's."""
    joker: float
    """Below this a joker is not trusted. Both networks can take a smeared ace for one."""


@dataclass(frozen=True)
class IndexDetector(Network):
    index: float
    """A lenient logit, since the index classifier has the last word."""
    neighbour: float
    """The lower logit at which a second index is looked for, hard by one that was found."""
    faint_hand: float
    """The logit at which a hand may be there."""
    fingertip_cells: int
    """So many cells of its map of hands make a finger on a card."""


@dataclass(frozen=True)
class IndexClassifier(Classifier):
    no_index: float
    """Above this a mark is not worth a second reading."""
    illegible: float
    """Below this a mark on a card that is read is taken for one of its pips."""
    likely: float
    """Above this an index is taken for a card's, even if it is not trusted to name it."""
    ruled_out: float
    """A likely index disputes the card that it stands on if it gives that card's name less than this."""
    agreeing: float
    agreed_odds: float
    """Readings of one card that are each above the first name it, if their odds multiply to the second."""


@dataclass(frozen=True)
class GapClassifier(Network):
    clear_gap: float
    covered_card: float
    """Logits. Above the first it looks again, closer. Above the second it sees a covered card."""


@dataclass(frozen=True)
class Models:
    card_detector: CardDetector
    coarse_detector: Outliner
    aligner: Aligner
    card_classifier: CardClassifier
    kind_classifier: KindClassifier
    index_detector: IndexDetector
    index_classifier: IndexClassifier
    gap_classifier: GapClassifier


NETWORKS = get_type_hints(Models)
"""The name of each, and its class."""


class ModelError(FifthcardError, RuntimeError):
    """The installation is damaged."""


def _inference(path: Path) -> Inference:
    options = onnxruntime.SessionOptions()
    # These networks are too small to share out, and idle threads would spin.
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])

    def run(pictures_bgr: NDArray[Any]) -> NDArray[Any]:
        outputs = [
            session.run(["outputs"], {"pictures": pictures_bgr[first : first + LARGEST_BATCH]})[0]
            for first in range(0, len(pictures_bgr), LARGEST_BATCH)
        ]
        return np.concatenate(outputs) if outputs[1:] else outputs[0]

    return run


def load_models(folder: Path = SHIPPED) -> Models:
    try:
        manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        if manifest["labels"] != LABELS:
            raise ValueError("their labels are not the ones that this program reads")
        networks = {
            name: network(_inference(folder / f"{name}.onnx"), **manifest["thresholds"][name])
            for name, network in NETWORKS.items()
        }
        return Models(**networks)
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise ModelError(
            f"The card-reading models in {folder} cannot be loaded ({error}). Install fifthcard again."
        ) from error
