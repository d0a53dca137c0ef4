"""Paper outside the cards of a spread, on made-up maps."""

import numpy as np
import pytest

from fifthcard.models import labels
from fifthcard.protocol import Card
from fifthcard.vision.finding import Look
from fifthcard.vision.geometry import box
from fifthcard.vision.joining import Joined
from fifthcard.vision.spotting import CloseLook
from fifthcard.vision.strips import strips_around


@pytest.mark.parametrize("hand_logit", [5, -0.5])
@pytest.mark.parametrize(("rows_under_a_hand", "strips"), [(0, 1), (10, 1), (20, 0)])
def test_paper_beyond_a_card_counts_only_where_it_shows(rows_under_a_hand, strips, hand_logit):
    origin, cell = np.zeros(2), np.ones(2)
    wide = Look(np.full((labels.FINDER_OUTPUTS, 80, 60), 5.0), origin, cell)
    close = CloseLook(np.full((labels.SPOTTER_OUTPUTS, 80, 60), -5.0), origin, cell)
    close.maps[labels.PAPER, 10:70, 15:45] = 5
    close.maps[labels.HAND_ON_PAPER, 50 : 50 + rows_under_a_hand] = hand_logit
    card = Joined(Card(1, "S"), box(15, 10, 45, 50))
    assert len(strips_around(wide, close, [card])) == strips
