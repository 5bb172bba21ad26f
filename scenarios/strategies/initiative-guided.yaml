# Guided initiative: prompts like system, understands like mixed.
strategy: {initiative: guided}
expect: {says: summarize}
turns:
  - say: read my messages from Owen
    expect: {intent: read, says: library}
