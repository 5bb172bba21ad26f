strategy: {summarize: choice}
turns:
  - say: summarize my messages
    expect: {intent: summarize, state: summary_by}
  - say: by subject
    expect: {says: budget report, never_says: Michael}
