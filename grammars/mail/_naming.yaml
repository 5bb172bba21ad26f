# After ELVIS has named some messages, a sender or a subject alone picks among them.
include: [_words.yaml]
intents:
  read:
    data:
      - sentences: ["{sender}['s]"]
      - sentences: ["[the] {subject} [one]"]
