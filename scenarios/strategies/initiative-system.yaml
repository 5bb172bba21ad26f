# System initiative: one parameter in each turn.
strategy: {initiative: system}
expect: {says: [3 new messages, summarize]}
turns:
  - say: read
    expect: {intent: read, state: read_by, says: order of arrival}
  - say: sender
    expect: {state: read_sender}
  - say: Michael
    expect: {says: budget}
