like: drink
initial: One {{ order }}. Is that right?
help: Say "yes" or "no".
