include: [_commands.yaml, _requests.yaml]
intents:
  read:
    data:
      - sentences: ["[the] {subject}", <about>]
