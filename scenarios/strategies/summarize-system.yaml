# Senders in the inbox, subjects within one sender's mail.
strategy: {summarize: system}
turns:
  - say: summarize my messages
    expect: {says: Michael, never_says: budget}
  - say: summarize the messages from Kim
    expect: {says: [meeting today, lunch]}
