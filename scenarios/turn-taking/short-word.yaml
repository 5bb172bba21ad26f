phone: true
turns:
  - say: help
    expect: {intent: help}
  - say: stop
    barge_in: 1.0
    expect: {intent: stop}
  - say: read my messages from Kim
  - say: next
    barge_in: 3.0
    expect: {intent: next}
