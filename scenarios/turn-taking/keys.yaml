turns:
  - keys: "2"
    barge_in: 1.0
    expect: {intent: summarize, interrupted: true}
  - keys: "9"
    expect: {ends: true}
