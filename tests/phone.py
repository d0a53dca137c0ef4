"""A phone used as a webcam: an MJPEG stream on the loopback address, which can fail on request."""

import threading
import time
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np

from helpers import ONE_ROUND, SAMPLES

RATE = 15


@cache
def sample(name):
    return cv2.imread(str(SAMPLES / f"{name}.jpg"))


def swapped(picture):
    """The sample row, with its middle two cards changed round."""
    changed = picture.copy()
    changed[:, 296:480], changed[:, 480:664] = picture[:, 480:664], picture[:, 296:480]
    return changed


def with_the_fifth(picture):
    """The sample row, moved along to make room for the queen of spades."""
    five = sample("five-cards").copy()
    five[:, :752] = picture[:, 92:844]
    return five


def alone(card):
    """One card of the five-card sample, or a back, by itself in the middle of the table."""
    left = 18 + 185 * ["9S", "6C", "4H", "10D", "QS"].index(card.replace("back", "QS"))
    picture = sample("bare-table").copy()
    picture[:, 388:573] = sample("row-and-cue-card" if card == "back" else "five-cards")[:, left : left + 185]
    return picture


def with_a_back(picture):
    """A sample row on the green cloth, moved along to make room for a face-down card."""
    five = sample("row-and-cue-card").copy()
    five[:, :752] = picture[:, 92:844]
    return five


@cache
def demo(start_s, end_s):
    capture, frames = cv2.VideoCapture(str(ONE_ROUND)), []
    while (grabbed := capture.read())[0]:
        frames.append(grabbed[1])
    return frames[round(start_s * RATE) : round(end_s * RATE)]


class Phone:
    def __init__(self):
        self.fault = None
        """None, "dropped", "stalled" or "frozen"."""
        self.url = ""
        self._frames = [sample("bare-table")]
        self._noise = np.random.default_rng(0)

    def show(self, *frames):
        """Plays the frames, then stays on the last."""
        self._frames = list(frames)

    def jpeg(self):
        frames = self._frames
        picture = (frames.pop(0) if len(frames) > 1 else frames[0]).copy()
        if self.fault != "frozen":
            picture[:4] = cv2.add(picture[:4], self._noise.integers(0, 9, picture[:4].shape, np.uint8))
        return cv2.imencode(".jpg", picture)[1].tobytes()


@contextmanager
def streaming():
    phone, closing = Phone(), threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if phone.fault == "dropped":
                return
            with suppress(ConnectionError):
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                while phone.fault != "dropped" and not closing.is_set():
                    if phone.fault != "stalled":
                        jpeg = phone.jpeg()
                        self.wfile.write(
                            b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n"
                            % (len(jpeg), jpeg)
                        )
                    time.sleep(1 / RATE)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        phone.url = f"http://127.0.0.1:{server.server_port}/video"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield phone
        finally:
            closing.set()
            server.shutdown()
