"""A live show: frames and commands in, events and a frozen state out. It knows no sentences.

`table` turns tracked cards into one `Observation`. `magician.step` and `assistant.step` hold every rule.
"""

from pathlib import Path

DEMO_CLIP = Path(__file__).parent / "demo.avi"
"""Motion JPEG, the one kind of video that every build of OpenCV can play."""
