"""ELVIS: e-mail by voice, and a laboratory for dialogue strategies."""
