turns:
  - say: read my messages from Noah
    expect: {intent: read, answers_within: 0.3}
