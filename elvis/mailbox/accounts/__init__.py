"""Saved accounts, their secrets and their providers."""
