# Mixed initiative: a brief greeting, and a whole request in one utterance.
strategy: {initiative: mixed}
expect: {never_says: summarize}
turns:
  - say: could you play what Noah sent me
    expect: {intent: read, says: call me}
