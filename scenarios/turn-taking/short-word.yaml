turns:
  - say: help
    expect: {intent: help}
  - say: stop
    barge_in: 1.0
    expect: {intent: stop}
