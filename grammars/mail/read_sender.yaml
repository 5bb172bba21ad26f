include: [_commands.yaml, _requests.yaml]
intents:
  read:
    data:
      - sentences: ["[it's] {sender}", <from>]
