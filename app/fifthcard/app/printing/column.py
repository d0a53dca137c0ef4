"""Words that flow down a page."""

from collections.abc import Sequence

from fifthcard.app.printing.paper import MM_A_POINT, Paper, width_of, wrapped
from fifthcard.protocol.teaching.steps import Crib

LEADING = 1.2
WRITING_MM = 8


class Column:
    def __init__(self, paper: Paper, left: float, top: float, width: float, points: float) -> None:
        self.paper, self.left, self.y, self.width, self.points = paper, left, top, width, points

    def heading(self, words: str, scale: float = 1.2, centred: bool = False) -> None:
        """It shrinks to fit one line."""
        points = scale * self.points
        points *= min(self.width / max(width_of(words, points, bold=True), 1), 1)
        self.y += 1.35 * points * MM_A_POINT
        self.paper.text(
            self.left + centred * self.width / 2, self.y, words, points, bold=True, centred=centred
        )
        self.y += 0.2 * points * MM_A_POINT

    def paragraph(self, words: str, bullet: str = "") -> None:
        indent, line_mm = (
            (1.3 * self.points * MM_A_POINT if bullet else 0),
            LEADING * self.points * MM_A_POINT,
        )
        self.paper.text(self.left, self.y + line_mm, bullet, self.points, bold=True)
        for line in wrapped(words, self.points, self.width - indent):
            self.y += line_mm
            self.paper.text(self.left + indent, self.y, line, self.points)
        self.y += 0.2 * line_mm

    def lines_to_write_on(self, count: int) -> None:
        for _ in range(count):
            self.y += WRITING_MM
            self.paper.line((self.left, self.y), (self.left + self.width, self.y))
        self.y += 3

    def numbered(self, heading: str, paragraphs: Sequence[str]) -> None:
        self.heading(heading)
        for number, words in enumerate(paragraphs, 1):
            self.paragraph(words, f"{number}.")

    def rules(self, crib: Crib) -> None:
        self.paragraph(crib.deck)
        self.numbered("The assistant", crib.assistant)
        self.numbered("The magician", crib.magician)
