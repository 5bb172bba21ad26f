# The greeting and the help are full of command words, and all come back through the microphone.
room: {delay: 0.15, reverberation: 0.4, gain: 0, drift: 100}
expect: {turns: 0, resumes: false, interrupted: false}
turns:
  - say: help
    expect: {turns: 1, intent: help, resumes: false}
  - say: read my messages from Kim
    expect: {turns: 1, intent: read}
  - say: summarize my messages
    barge_in: 3.0
    expect: {turns: 1, intent: summarize, interrupted: true}
