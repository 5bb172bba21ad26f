# The timeout counts from the end of playback. After the last one ELVIS hangs up.
turns:
  - wait: 8
    expect: {kind: timeout, answers_after: 5.9, answers_within: 6.2}
  - wait: 60
    expect: {turns: 0, says: goodbye, ends: true}
