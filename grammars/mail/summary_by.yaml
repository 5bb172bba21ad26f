include: [_commands.yaml, _requests.yaml]
intents:
  summarize:
    data:
      - sentences: ["[summarize|summarise] [by] [the] {by}"]
      - {keys: "1", sentences: [by subject], slots: {by: subject}}
      - {keys: "2", sentences: [by sender], slots: {by: sender}}
      - {keys: "3", sentences: [by both], slots: {by: both}}
