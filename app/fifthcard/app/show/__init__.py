"""A live show: frames in, events out. The terminal, the voice and the browser only listen."""

from pathlib import Path

DEMO_CLIP = Path(__file__).parent / "demo.mp4"
