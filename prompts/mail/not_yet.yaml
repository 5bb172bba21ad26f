like: inbox
initial: In this call I can find messages only by sender or by subject.
