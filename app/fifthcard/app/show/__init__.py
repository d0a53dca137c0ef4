"""A live show: frames and commands in, events and a frozen state out. It knows no sentences.

`proof` says whether a card may be named, or else what is missing. `step` holds every change of phase.
"""

from pathlib import Path

DEMO_CLIP = Path(__file__).parent / "demo.avi"
"""Motion JPEG, the one kind of video that every build of OpenCV can play."""
