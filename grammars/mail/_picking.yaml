# Within a list, its place is enough to pick a message.
include: [_commands.yaml, _requests.yaml]
intents:
  read:
    data:
      - sentences:
          - "[read] ([the] {position} [<message>]|[message] number {number:position}|message {number:position})"
