# Learned from 300 dialogues with simulated users (100 participants).
# Performance = 0.21 comp + 0.47 mrs - 0.15 et. The published function, since no call has a satisfaction survey.
version: 1
rules:
  # When no scenario is done, set initiative to mixed, though the data cannot tell it from guided.
  - when: {phase: 0}
    take: {initiative: mixed}
  # In any other state, the default.
  - when: {}
    take: {initiative: guided}
  # When initiative is guided and no scenario is done, set read to summary-only, though the data cannot tell it from first or choice-prompt.
  - when: {initiative: guided, phase: 0}
    take: {read: summary-only}
  # When initiative is mixed and no scenario is done, set read to choice-prompt, though the data cannot tell it from first or summary-only.
  - when: {initiative: mixed, phase: 0}
    take: {read: choice-prompt}
  # When initiative is system and no scenario is done, set read to choice-prompt, though the data cannot tell it from first or summary-only.
  - when: {initiative: system, phase: 0}
    take: {read: choice-prompt}
  # In any other state, the default.
  - when: {}
    take: {read: first}
  # When initiative is guided and no scenario is done, set summarize to both, though the data cannot tell it from choice.
  - when: {initiative: guided, phase: 0}
    take: {summarize: both}
  # When initiative is mixed and no scenario is done, set summarize to system, though the data cannot tell it from choice or both.
  - when: {initiative: mixed, phase: 0}
    take: {summarize: system}
  # When initiative is system and no scenario is done, set summarize to choice, though the data cannot tell it from both or system.
  - when: {initiative: system, phase: 0}
    take: {summarize: choice}
  # In any other state, the default.
  - when: {}
    take: {summarize: system}
