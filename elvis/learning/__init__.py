"""Dialogue strategies learned from dialogues."""
