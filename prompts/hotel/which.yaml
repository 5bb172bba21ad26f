like: ask
