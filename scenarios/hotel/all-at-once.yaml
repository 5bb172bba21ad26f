# Every detail in one sentence, over the greeting.
app: hotel
turns:
  - say: a single room for four nights from next Monday
    barge_in: 1.5
    expect: {barge_in: true, slots: {room: single room, nights: 4}, says: is that right}
  - say: yes, that's right
  - say: that's correct
  - say: yes, that's right
    expect: {says: [a single room for 4 nights, from Monday, to Friday], ends: true}
