"""A PDF measured in millimetres from its top left corner."""

import io
from collections.abc import Iterable, Mapping
from itertools import pairwise, product

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

PAPERS = {"a4": A4, "letter": LETTER}
BLACK, RED, GREY, TINT, WHITE = "#000000", "#c8102e", "#777777", "#e4e4e4", "#ffffff"
PLAIN, BOLD = "Helvetica", "Helvetica-Bold"
MM_A_POINT = 1 / mm
CAPITAL_MM_A_POINT = 0.72 * MM_A_POINT

Point = tuple[float, float]


class Paper:
    def __init__(self, size: str, title: str, signs: Mapping[str, str] = {}) -> None:
        """`signs` are other letters for the court cards."""
        self.signs = signs
        self.width, self.height = (side / mm for side in PAPERS[size])
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, PAPERS[size], invariant=True)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("fifthcard")

    def _place(self, x: float, y: float) -> Point:
        return x * mm, (self.height - y) * mm

    def text(
        self, x: float, y: float, words: str, points: float, font: str = PLAIN, ink: str = BLACK
    ) -> None:
        self._canvas.setFont(font, points)
        self._canvas.setFillColor(ink)
        self._canvas.drawString(*self._place(x, y), words)

    def label(
        self, x: float, y: float, words: str, height: float, font: str = BOLD, ink: str = BLACK
    ) -> None:
        """Centred on the point, with capitals `height` tall."""
        points = height / CAPITAL_MM_A_POINT
        width = self._canvas.stringWidth(words, font, points) / mm
        self.text(x - width / 2, y + height / 2, words, points, font, ink)

    def line(self, *points: Point, thickness: float = 0.15) -> None:
        self._canvas.setLineWidth(thickness * mm)
        for start, end in pairwise(points):
            self._canvas.line(*self._place(*start), *self._place(*end))

    def circle(self, x: float, y: float, radius: float) -> None:
        self._canvas.setLineWidth(0.25 * mm)
        self._canvas.setFillColor(WHITE)
        self._canvas.circle(*self._place(x, y), radius * mm, fill=1)

    def rounded(self, x: float, y: float, width: float, height: float, thickness: float, fill: str) -> None:
        self._canvas.setLineWidth(thickness * mm)
        self._canvas.setFillColor(fill)
        self._canvas.roundRect(
            *self._place(x, y + height), width * mm, height * mm, 0.08 * width * mm, fill=1
        )

    def blocks(self, corners: Iterable[Point], width: float, height: float) -> None:
        """Filled as one shape, so that no hairline shows between them."""
        shape = self._canvas.beginPath()
        for x, y in corners:
            shape.rect(*self._place(x, y + height), width * mm, height * mm)
        self._canvas.drawPath(shape, stroke=0, fill=1, fillMode=1)

    def cut_into(self, count: int, width: float, height: float) -> list[Point]:
        """Marks the cuts for `count` by `count` pieces, and returns the top left corner of each."""
        columns = [self.width / 2 + (cut - count / 2) * width for cut in range(count + 1)]
        rows = [self.height / 2 + (cut - count / 2) * height for cut in range(count + 1)]
        for x in columns:
            self.line((x, rows[0] - 4), (x, rows[0] - 1))
            self.line((x, rows[-1] + 1), (x, rows[-1] + 4))
        for y in rows:
            self.line((columns[0] - 4, y), (columns[0] - 1, y))
            self.line((columns[-1] + 1, y), (columns[-1] + 4, y))
        # Cutting takes the margin away, so the inner crossings are marked too.
        for x, y in product(columns[1:-1], rows[1:-1]):
            self.line((x - 1, y), (x + 1, y))
            self.line((x, y - 1), (x, y + 1))
        return [(x, y) for y in rows[:-1] for x in columns[:-1]]

    def end_page(self) -> None:
        self._canvas.showPage()

    def pdf(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()
