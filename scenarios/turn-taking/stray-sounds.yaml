# None of these is a turn, and the message is heard to its end. A noise does not even pause it.
strategy: {initiative: mixed, read: first}
turns:
  - say: read my messages from Kim
    barge_in: 0.5
  - sound: door
    barge_in: 0.9
    expect: {turns: 0, resumes: false}
  - sound: cough
    barge_in: 3.5
    expect: {turns: 0, resumes: false}
  - sound: mm-hm
    barge_in: 5.0
    expect: {turns: 0}
  - say: sounds good
    barge_in: 6.5
    expect: {resumes: true}
  - say: that will be a long day
    barge_in: 1.0
    expect: {resumes: true, interrupted: false, plays: new design}
