"""Chromium's stand-in for a webcam."""

import cv2

QUIET = ["--disable-gpu", "--disable-quic"]


def fake_camera(folder, frames):
    """Flags that make it play these frames round and round, at 30 a second, with no question asked."""
    film = folder / "camera.mjpeg"
    film.write_bytes(b"".join(cv2.imencode(".jpg", frame)[1].tobytes() for frame in frames))
    return [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
    ]
