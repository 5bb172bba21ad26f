# Evolved with a simulated user. The first rule that fits acts.
# elvis evolve --experiment 4 --train B --dialogues 10000 --seed 0 --save FILE
version: 1
rules:
  # not greeted: greet
  - when: {greeted: false}
    take: {act: greet}
  # date confirmed, nights confirmed, room confirmed: look up the booking and say goodbye
  - when: {date_confirmed: true, nights_confirmed: true, room_confirmed: true}
    take: {act: query}
  # date unknown: ask for the date
  - when: {date_known: false}
    take: {act: ask-date}
  # room known, room unconfirmed: confirm the room
  - when: {room_known: true, room_confirmed: false}
    take: {act: confirm-room}
  # nights unknown, date unconfirmed: confirm the date and ask for the nights
  - when: {nights_known: false, date_confirmed: false}
    take: {act: confirm-date+ask-nights}
  # nights known, room unknown, nights unconfirmed: confirm the nights and ask for the room
  - when: {nights_known: true, room_known: false, nights_confirmed: false}
    take: {act: confirm-nights+ask-room}
  # date unconfirmed: confirm the date
  - when: {date_confirmed: false}
    take: {act: confirm-date}
  # nights known, room known: confirm the nights
  - when: {nights_known: true, room_known: true}
    take: {act: confirm-nights}
  # nights unknown: ask for the nights
  - when: {nights_known: false}
    take: {act: ask-nights}
  # otherwise: ask for the room
  - when: {}
    take: {act: ask-room}
