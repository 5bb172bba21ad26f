"""Whisper, decoded under a grammar. docs/benchmarks/hearing.md explains how the parts fit."""
