# None of these is a turn, and the prompt is heard to its end.
turns:
  - sound: cough
    barge_in: 0.9
    expect: {resumes: true}
  - sound: door
    barge_in: 2.5
    expect: {resumes: true}
  - sound: mm-hm
    barge_in: 4.0
    expect: {resumes: true}
  - say: uh-huh
    barge_in: 2.0
    expect: {resumes: true, interrupted: false}
