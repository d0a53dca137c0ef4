"""The shipped networks, their labels and their thresholds. Internal."""

import os

# onnxruntime reports to its makers unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
