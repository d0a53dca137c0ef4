"""The server, and the pages that are connected to it."""
