"""States, prompts, choice points and policies. Events go in and prompts come out, with no I/O."""
