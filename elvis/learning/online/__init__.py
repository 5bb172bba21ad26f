"""A policy that improves between calls, with no survey and no transcript."""
