"""What the printed sheets share."""

from typing import NamedTuple

from fifthcard.app.act.act import Act
from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.setup import Setup
from fifthcard.app.printing.column import Column
from fifthcard.app.printing.diagrams import Box, draw_picture
from fifthcard.app.printing.paper import Paper
from fifthcard.protocol import Method
from fifthcard.protocol.teaching.steps import Crib

MARGIN = 14
NAME_LINE_MM = 62


class Order(NamedTuple):
    """What to print from."""

    setup: Setup
    act: Act
    paper: str
    seed: int = 0


def title_of(method: Method) -> str:
    return f"The {shipped_act().say(f'counts.{method.row_length + 1}')}-card trick"


def crib_of(setup: Setup) -> Crib:
    return setup.method.crib(setup.cards == "numbered")


def draw_pictures(paper: Paper, box: Box, crib: Crib) -> None:
    """Side by side. A clock takes only its own square."""
    left = box.left
    for number, picture in enumerate(crib.pictures, 1):
        width = box.left + box.width - left if number == len(crib.pictures) else box.height
        draw_picture(paper, Box(left, box.top, width, box.height), shipped_act().picture(picture))
        left += width


def new_page(paper: Paper, heading: str, seed: int | None = None, is_for_pupils: bool = False) -> Column:
    """With a seed it says which set it is, so that a sheet can be matched with its answers."""
    width = paper.width - 2 * MARGIN
    title = Column(paper, MARGIN, MARGIN - 4, width - (NAME_LINE_MM + 4) * is_for_pupils, 9.5)
    title.heading(heading, 2)
    if is_for_pupils:
        left, y = MARGIN + width - NAME_LINE_MM, title.y - 1.3
        paper.text(left, y, "Name", 9.5)
        paper.line((left + 10, y + 0.5), (MARGIN + width, y + 0.5))
    if seed is not None:
        with paper.ink("grey"):
            paper.text(MARGIN, paper.height - 8, f"Set {seed}", 7)
    return Column(paper, MARGIN, title.y + 1, width, 9.5)
