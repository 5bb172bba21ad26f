"""Turn-taking: joins one line, the speech engines and one dialogue."""
