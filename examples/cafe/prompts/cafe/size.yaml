like: drink
initial: Small, medium or large?
help: Say "small", "medium" or "large".
