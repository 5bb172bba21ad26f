# Steady noise neither stops a prompt nor holds a turn open.
phone: true
noise: {db: 12}
expect: {turns: 0, resumes: false}
turns:
  - say: read my messages from Michael
    expect: {says: budget, answers_within: 0.4, resumes: false}
