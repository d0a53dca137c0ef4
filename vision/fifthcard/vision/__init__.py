"""From a picture to the cards on a table. Start at `reader`. Internal: programs use `fifthcard.app.api`."""

import os

# OpenCV reads this as it loads. Without it some Windows cameras take many seconds to open.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
# FFmpeg's own complaints would bury the message that says what to do.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
