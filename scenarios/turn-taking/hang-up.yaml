# The log holds what was really played.
turns:
  - say: read my messages from Kim
    expect: {says: "10:30", plays: two messages, never_plays: "10:30"}
  - hang_up: true
    barge_in: 2.5
    expect: {interrupted: true, ends: true}
