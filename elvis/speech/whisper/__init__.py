"""Whisper, decoded under a grammar. docs/hearing.md explains how the parts fit."""
