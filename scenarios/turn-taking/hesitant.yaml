# A caller who went on after a command is given longer after it the next time.
turns:
  - say: summarize my messages ... from Kim
    barge_in: 2.0
    pause: 0.6
    expect: {turns: 1, says: lunch}
  - say: summarize my messages
    barge_in: 2.0
    expect: {answers_after: 1.1}
  # They did not go on, so the next answer comes sooner, and the one after that at once.
  - say: summarize my messages
    barge_in: 2.0
    expect: {answers_within: 1.05}
  - say: summarize my messages
    barge_in: 2.0
    expect: {answers_within: 0.4}
  - hang_up: true
    barge_in: 0.1
