# Evolved with a simulated user. The first rule that fits acts.
# elvis evolve --experiment 1 --train B --dialogues 1000 --seed 0 --save FILE
version: 1
rules:
  # not greeted: greet
  - when: {greeted: false}
    take: {act: greet}
  # date known, nights known, room known: look up the booking and say goodbye
  - when: {date_known: true, nights_known: true, room_known: true}
    take: {act: query}
  # date unknown: ask for the date
  - when: {date_known: false}
    take: {act: ask-date}
  # nights unknown: ask for the nights
  - when: {nights_known: false}
    take: {act: ask-nights}
  # otherwise: ask for the room
  - when: {}
    take: {act: ask-room}
