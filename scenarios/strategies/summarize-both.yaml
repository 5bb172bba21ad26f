strategy: {summarize: both}
turns:
  - say: summarize my messages
    expect: {intent: summarize, says: [Michael, budget report]}
