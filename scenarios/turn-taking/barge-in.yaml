# ELVIS goes quiet at once, keeps the first syllable, and obeys. The old prompt never comes back.
turns:
  - say: summarize my messages
    barge_in: 2.0
    expect:
      {quiet_within: 0.15, interrupted: true, barge_in: true, intent: summarize, never_plays: Elvis}
  - say: help
    barge_in: 1.0
    expect: {quiet_within: 0.15, interrupted: true, intent: help, kind: help}
