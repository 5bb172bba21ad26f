"""PARADISE: a performance function, fitted to satisfaction or taken from the 1998 paper."""
