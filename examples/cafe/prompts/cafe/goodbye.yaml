initial: Thank you. Goodbye.
