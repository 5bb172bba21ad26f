# One detail a turn, with a correction.
app: hotel
expect: {says: hotel}
turns:
  - say: I'd like to book a room
    expect: {says: what day}
  - say: next Friday
    expect: {says: [checking in on Friday, how many nights]}
  - say: two nights
    expect: {says: [2 nights, what kind of room]}
  - say: no, three nights
    expect: {intent: "no", says: 3 nights}
  - say: a double room, please
    expect: {says: is that right}
  - say: yes, that's right
    expect: {says: [a double room for 3 nights, from Friday, to Monday], ends: true}
