"""Replies: how they are written, sent and kept."""
