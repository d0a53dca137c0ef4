"""What the printed sheets share: the order for them, and words that flow down a page."""

from collections.abc import Sequence
from typing import NamedTuple

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth

from fifthcard.app.act.act import Act
from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.setup import Setup
from fifthcard.app.printing.paper import BOLD, GREY, MM_A_POINT, PLAIN, Paper
from fifthcard.protocol.cards import with_suit_signs
from fifthcard.protocol.teaching.steps import Crib, Step

MARGIN = 14
NAME_LINE_MM = 62
WRITING_MM = 8
LEADING = 1.2


class Order(NamedTuple):
    """What to print from."""

    setup: Setup
    act: Act
    paper: str
    seed: int = 0

    @property
    def title(self) -> str:
        return f"The {shipped_act().say(f'counts.{self.setup.method.row_length + 1}')}-card trick"


class Column:
    def __init__(self, paper: Paper, left: float, top: float, width: float, points: float) -> None:
        self.paper, self.left, self.y, self.width, self.points = paper, left, top, width, points

    def heading(self, words: str, scale: float = 1.2, centred: bool = False) -> None:
        """It shrinks to fit one line."""
        mm_a_point = stringWidth(words or " ", BOLD, MM_A_POINT)
        points = min(scale * self.points, self.width / mm_a_point)
        indent = (self.width - points * mm_a_point) / 2 if centred else 0
        self.paper.text(self.left + indent, self.y + 1.35 * points * MM_A_POINT, words, points, BOLD)
        self.y += 1.55 * points * MM_A_POINT

    def paragraph(self, words: str, bullet: str = "") -> None:
        size_mm = self.points * MM_A_POINT
        indent = 1.3 * size_mm if bullet else 0
        self.paper.text(self.left, self.y + LEADING * size_mm, bullet, self.points, BOLD)
        for line in simpleSplit(words, PLAIN, size_mm, self.width - indent):
            self.y += LEADING * size_mm
            self.paper.text(self.left + indent, self.y, line, self.points)
        self.y += 0.2 * LEADING * size_mm

    def lines_to_write_on(self) -> None:
        for y in (self.y + WRITING_MM, self.y + 2 * WRITING_MM):
            self.paper.line((self.left, y), (self.left + self.width, y))
        self.y += 2 * WRITING_MM + 3

    def numbered(self, heading: str, paragraphs: Sequence[str]) -> None:
        self.heading(heading)
        for number, words in enumerate(paragraphs, 1):
            self.paragraph(words, f"{number}.")

    def rules(self, crib: Crib) -> None:
        self.paragraph(crib.deck)
        self.numbered("The assistant", crib.assistant)
        self.numbered("The magician", crib.magician)

    def working(self, steps: Sequence[Step], bullet: str) -> None:
        self.paragraph(" ".join(shipped_act().word(step.text, with_suit_signs) for step in steps), bullet)


def new_page(paper: Paper, heading: str, seed: int | None = None, is_for_pupils: bool = False) -> Column:
    """With a seed it says which set it is, so that a sheet can be matched with its answers."""
    width = paper.width - 2 * MARGIN
    title = Column(paper, MARGIN, MARGIN - 4, width - NAME_LINE_MM - 4 if is_for_pupils else width, 9.5)
    title.heading(heading, 2)
    if is_for_pupils:
        left, y = MARGIN + width - NAME_LINE_MM, title.y - 1.3
        paper.text(left, y, "Name", 9.5)
        paper.line((left + 10, y + 0.5), (MARGIN + width, y + 0.5))
    if seed is not None:
        paper.text(MARGIN, paper.height - 8, f"Set {seed}", 7, ink=GREY)
    return Column(paper, MARGIN, title.y + 1, width, 9.5)
