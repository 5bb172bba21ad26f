include: [_commands.yaml, _requests.yaml]
expansion_rules:
  them: (<it>|them [all]|those)
intents:
  "yes":
    data:
      - keys: "1"
        sentences: ["<yes> [all of them|do it|do|I'm sure|go ahead]"]
      - {sentences: [<yes> delete <them>], slots: {act: delete}}
      - {sentences: [<yes> archive <them>], slots: {act: archive}}
      - {sentences: [<yes> move <them>], slots: {act: move}}
      - {sentences: [<yes> mark <them>], slots: {act: mark}}
  "no":
    data:
      - keys: "2"
        sentences:
          - <no> [wait]
          - "[<no>] ((don't|do not) [(delete|archive|move) [<them>]]|(keep|leave|not) <them>)"
  help:
    data:
      - sentences: ["(which [ones]|what are they [about]|who are they from|how many [is that|are there])"]
  archive:
    data:
      - sentences: ["[<no>] archive <them> [instead]"]
