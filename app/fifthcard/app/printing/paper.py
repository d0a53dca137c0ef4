"""A PDF measured in millimetres from its top left corner."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

PAPERS = {"a4": A4, "letter": LETTER}

INKS = {"black": 0x000000, "red": 0xC8102E, "grey": 0x777777, "tint": 0xE4E4E4, "white": 0xFFFFFF}
MM_A_POINT = 25.4 / 72


def _font(bold: bool) -> str:
    return "Helvetica-Bold" if bold else "Helvetica"


def width_of(words: str, points: float, bold: bool = False) -> float:
    return stringWidth(words, _font(bold), points) / mm


def wrapped(words: str, points: float, width: float) -> list[str]:
    return list(simpleSplit(words, _font(False), points, width * mm))


class Paper:
    def __init__(self, size: str, title: str, signs: Mapping[str, str] | None = None) -> None:
        """`signs` are other letters for the court cards."""
        self.signs = signs or {}
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, PAPERS[size], invariant=True)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("fifthcard")
        self.width, self.height = (side / mm for side in PAPERS[size])

    def _place(self, x: float, y: float) -> tuple[float, float]:
        return x * mm, (self.height - y) * mm

    def text(
        self, x: float, y: float, words: str, points: float, bold: bool = False, centred: bool = False
    ) -> None:
        self._canvas.setFont(_font(bold), points)
        (self._canvas.drawCentredString if centred else self._canvas.drawString)(*self._place(x, y), words)

    def line(self, start: tuple[float, float], end: tuple[float, float], thickness: float = 0.15) -> None:
        self._canvas.setLineWidth(thickness * mm)
        self._canvas.line(*self._place(*start), *self._place(*end))

    @contextmanager
    def ink(self, name: str) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.setFillColor(HexColor(INKS[name]))
        yield
        self._canvas.restoreState()

    def circle(self, x: float, y: float, radius: float, filled: bool = False) -> None:
        self._canvas.setLineWidth(0.25 * mm)
        self._canvas.circle(*self._place(x, y), radius * mm, fill=filled)

    def rounded(self, x: float, y: float, width: float, height: float, thickness: float = 0.25) -> None:
        """Outlined, and filled with the ink."""
        self._canvas.setLineWidth(thickness * mm)
        self._canvas.roundRect(
            *self._place(x, y + height), width * mm, height * mm, 0.08 * width * mm, fill=1
        )

    def blocks(self, corners: list[tuple[float, float]], width: float, height: float) -> None:
        """Filled as one shape, so that no hairline shows between them."""
        shape = self._canvas.beginPath()
        for x, y in corners:
            shape.rect(*self._place(x, y + height), width * mm, height * mm)
        self._canvas.drawPath(shape, stroke=0, fill=1, fillMode=1)

    def cut_marks(self, columns: list[float], rows: list[float]) -> None:
        for x in columns:
            self.line((x, rows[0] - 4), (x, rows[0] - 1))
            self.line((x, rows[-1] + 1), (x, rows[-1] + 4))
        for y in rows:
            self.line((columns[0] - 4, y), (columns[0] - 1, y))
            self.line((columns[-1] + 1, y), (columns[-1] + 4, y))
        # Cutting takes the margin away, so the inner crossings are marked too.
        for x in columns[1:-1]:
            for y in rows[1:-1]:
                self.line((x - 1, y), (x + 1, y))
                self.line((x, y - 1), (x, y + 1))

    def end_page(self) -> None:
        self._canvas.showPage()

    def pdf(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()
