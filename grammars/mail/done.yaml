include: [_commands.yaml, _requests.yaml]
intents:
  undo:
    data:
      - {keys: "*"}
