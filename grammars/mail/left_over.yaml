include: [_commands.yaml, _requests.yaml]
