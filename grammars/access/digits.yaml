# A mailbox number or a PIN, whole or a few digits at a time. Slots are read in the order of their names.
language: en
skip_words: [um, uh, er, please, it's, it is, my pin is, my number is]
# Whisper tells digits apart best when it expects to write figures.
recognizer_prompt: 4 0 7 1 9 6 2 5 8 3 6 4 2 2 8 6 0 3 5 9
intents:
  digits:
    data:
      - sentences:
          - "{digit:a} [{digit:b} [{digit:c} [{digit:d} [{digit:e} [{digit:f}]]]]]"
  start_over:
    data:
      - keys: "*"
        sentences: [start (over|again), cancel]
  goodbye:
    data:
      - sentences: [goodbye, good bye, hang up]
lists:
  digit:
    values:
      - {in: (zero|oh), out: "0"}
      - {in: one, out: "1"}
      - {in: two, out: "2"}
      - {in: three, out: "3"}
      - {in: four, out: "4"}
      - {in: five, out: "5"}
      - {in: six, out: "6"}
      - {in: seven, out: "7"}
      - {in: eight, out: "8"}
      - {in: nine, out: "9"}
