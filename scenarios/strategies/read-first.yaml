strategy: {read: first}
turns:
  - say: read my messages from Kim
    expect: {says: [two messages, "10:30"]}
