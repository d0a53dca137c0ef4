"""The show in a terminal: keys in, a status line and a large card out."""
