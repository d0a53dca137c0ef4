"""Chromium's stand-in for a webcam, and for its microphone."""

import cv2
import numpy as np

from fifthcard.app.act.sounds import as_wav

# Each new window would load the address bar's own pages, which takes longer than most tests do.
_ADDRESS_BAR = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton"
_SPARE_PROCESS = "SpareRendererForSitePerProcess"
# The flag replaces Playwright's own list, so these come from it.
_NETWORK = (
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,LensOverlay"
)
_TIMING = "PaintHolding,SuppressFullscreenFromUnfocusedView,DestroyProfileOnBrowserClose"
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    f"--disable-features={_ADDRESS_BAR},{_SPARE_PROCESS},{_NETWORK},{_TIMING}",
]


def fake_camera(folder, frames):
    """Flags that make it play these frames round and round, at 30 a second, with no question asked."""
    film = folder / "camera.mjpeg"
    film.write_bytes(b"".join(cv2.imencode(".jpg", frame)[1].tobytes() for frame in frames))
    return [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
    ]


def fake_microphone(folder, lengths_s, rate=48_000):
    """Flags that make it hum for each of these lengths, with pauses round each, and then fall silent."""
    hums = [9000 * np.sin(np.arange(round(length * rate)) / 25) for length in lengths_s]
    sound = np.concatenate([np.pad(hum, round(0.7 * rate)) for hum in hums])
    sound += np.random.default_rng(0).normal(0, 60, len(sound))
    (folder / "microphone.wav").write_bytes(as_wav(sound.astype("<i2").tobytes(), rate))
    return [f"--use-file-for-fake-audio-capture={folder / 'microphone.wav'}%noloop"]
