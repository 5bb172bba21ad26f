stopped: Stopped.
faster: Faster.
slower: Slower.
nothing_further: That's all.
misheard: Sorry, I misheard.
