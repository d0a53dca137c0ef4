"""Renders scenes, trains the three networks, exports and calibrates them. Not shipped."""

import fifthcard.models  # noqa: F401 - turns onnxruntime's telemetry off before anything here imports it
