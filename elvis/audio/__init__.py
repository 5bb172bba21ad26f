"""Samples, files, voice detection and echo. Knows nothing of words."""
