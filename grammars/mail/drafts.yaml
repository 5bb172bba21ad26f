include: [_commands.yaml, _requests.yaml]
intents:
  open_draft:
    data:
      - sentences:
          - "[open|continue|resume|finish|edit|send] ([the] {position} [one]|number {number:position})"
          - (continue|resume|finish|edit|send) (it|(that|this) [one])
          - "[open|continue|resume|finish|edit|send] the one (to|for) ({sender:person}|{stranger:person})"
      - {keys: "1", slots: {position: 1}}
      - {keys: "2", slots: {position: 2}}
      - {keys: "3", slots: {position: 3}}
      - {keys: "4", slots: {position: 4}}
      - {keys: "5", slots: {position: 5}}
  discard_draft:
    data:
      - sentences: ["discard (it|[the] {position} [one]|number {number:position})"]
