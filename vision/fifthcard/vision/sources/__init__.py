"""Frames from video files, cameras and streams, all behind one interface."""
