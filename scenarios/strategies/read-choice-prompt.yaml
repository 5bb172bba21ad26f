strategy: {read: choice-prompt}
turns:
  - say: read my messages from Kim
    expect: {says: [meeting, lunch], never_says: "10:30"}
  - say: meeting
    expect: {says: "10:30"}
