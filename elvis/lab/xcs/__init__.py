"""XCS evolves condition-action rules, which make a dialogue strategy that people can read.

On the hotel task the learner sees only played dialogues: their states, acts and final payoff.
It repeats four steps, in rounds that grow by about half.

1. Play. Exploring turns favour acts that are little tried, or that have led on in like states.
2. Remember (replay.py). Turns are counted by state, act and outcome. A turn's cost is the slope of
   payoff on length, so there is no discount.
3. Evolve (classifiers.py). An act's target is the mean payoff of repeating it until the state
   changes, as a rule would.
4. Condense (training.py). Classifiers are widened as far as the learned payoffs allow, and the
   most useful are listed in order. Only this list is tested.

This departs from Butz and Wilson's description, which stepwise.py follows, in five ways.

- All action sets are updated at once, from means over the memory, and each breeds by chance.
- A classifier's error is its worst, since a mean hides one turn lost in one state of many.
- Predictions are weighted by accuracy as well as fitness.
- Crossover is uniform, and children inherit no estimates: the next replay gives them their own.
- An action set with no accurate member gets a more specific copy of its best one.
"""
