# Dates that cannot be booked get a question.
app: hotel
phone: true
turns:
  - say: I need a room on the thirtieth of February
    expect: {says: [no such date, what day]}
  - say: yesterday
    expect: {says: [has passed, what day]}
  - say: the third of March next year
    expect: {says: third of March}
  - say: goodbye
    expect: {says: nothing is booked, ends: true}
