"""A live show: frames in, events out. The terminal, the voice and the browser only listen."""

from pathlib import Path

DEMO_CLIP = Path(__file__).parent / "demo.avi"
"""Motion JPEG, the one kind of video that every build of OpenCV can play."""
