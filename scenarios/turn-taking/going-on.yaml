# ELVIS has begun to answer the first half. It takes that back and serves the whole request.
turns:
  - say: summarize my messages ... from Kim
    pause: 0.9
    expect: {turns: 1, intent: summarize, says: [meeting today, lunch], never_says: Michael}
  - say: read the first message
  # A new command just as soon after an answer is a turn of its own.
  - say: next
    barge_in: 0.5
    expect: {turns: 1, intent: next}
