"""Draws what was seen over a picture."""

import textwrap

import cv2
import numpy as np

from fifthcard.app.reading.verdict import Verdict
from fifthcard.vision.geometry import Image
from fifthcard.vision.pictures import Picture

TRUSTED, DOUBTED, INK, PAPER = (70, 170, 40), (0, 120, 240), (30, 22, 18), (255, 255, 255)
NARROWEST = 640
_FONT = cv2.FontFace("sans")


def annotate(picture: Picture, verdict: Verdict) -> Image:
    zoom = max(NARROWEST / max(picture.frame_bgr.shape), 1)
    canvas = cv2.resize(picture.frame_bgr, None, fx=zoom, fy=zoom)
    size = max(canvas.shape[1] // 42, 12)
    for place, seen in enumerate(verdict.cards, 1):
        corners = np.rint(np.array(seen.corners) * zoom / picture.scale).astype(np.int32)
        colour = DOUBTED if seen.card is None else TRUSTED
        cv2.polylines(canvas, [corners], True, colour, max(size // 8, 2), cv2.LINE_AA)
        label = f"{place}: {seen.doubt if seen.card is None else seen.card}"
        width = cv2.getTextSize(canvas.shape[1::-1], label, (0, 0), _FONT, size, 600)[2]
        x = int(np.clip(corners[:, 0].mean() - width / 2, 0, max(canvas.shape[1] - width, 0)))
        y = int(max(corners[:, 1].min() - size // 2, 1.2 * size))
        cv2.rectangle(canvas, (x - size // 4, y - size), (x + width + size // 4, y + size // 3), colour, -1)
        cv2.putText(canvas, label, (x, y), PAPER, _FONT, size, 600)

    lines = textwrap.wrap(verdict.message + (" (mirrored picture)" if verdict.mirrored else ""), 66)
    caption = np.full((round(size * (1.4 * len(lines) + 0.9)), canvas.shape[1], 3), INK, np.uint8)
    for number, line in enumerate(lines, 1):
        cv2.putText(caption, line, (size, round(1.4 * size * number + size * 0.1)), PAPER, _FONT, size, 500)
    return np.vstack([canvas, caption])


def as_jpeg(picture_bgr: Image, quality: int = 90, widest: int | None = None) -> bytes:
    if widest and picture_bgr.shape[1] > widest:
        height = max(picture_bgr.shape[0] * widest // picture_bgr.shape[1], 1)
        picture_bgr = cv2.resize(picture_bgr, (widest, height))
    return cv2.imencode(".jpg", picture_bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
