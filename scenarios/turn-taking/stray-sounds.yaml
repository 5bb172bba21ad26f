# None of these is a turn, and the prompt is heard to its end.
turns:
  - sound: cough
    barge_in: 0.9
    expect: {turns: 0}
  - sound: door
    barge_in: 2.5
    expect: {turns: 0}
  - say: mm-hm
    barge_in: 4.0
    expect: {resumes: true, interrupted: false}
