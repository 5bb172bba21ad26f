# The grammar says that more must come, so ELVIS waits, though not for ever.
turns:
  - say: read my messages from ... Noah
    pause: 1.0
    expect: {turns: 1, says: call me}
  - say: read my messages from
    expect: {rejected: true, kind: rejection, answers_after: 1.0, answers_within: 1.6}
