"""The sheets that can be printed for the rules in force, by name."""

from collections.abc import Callable

from fifthcard.app.printing.crack import crack_pdf
from fifthcard.app.printing.crib import crib_pdf
from fifthcard.app.printing.pack import pack_pdf
from fifthcard.app.printing.page import Order
from fifthcard.app.printing.poster import poster_pdf
from fifthcard.app.printing.puzzles import puzzles_pdf

SHEETS: dict[str, Callable[[Order], bytes]] = {
    "crib": crib_pdf,
    "puzzles": puzzles_pdf,
    "crack": crack_pdf,
    "pack": pack_pdf,
    "poster": poster_pdf,
}
