include: [_commands.yaml, _requests.yaml]
intents:
  open_folder:
    data:
      - sentences: ["[the] {folder} [folder]"]
