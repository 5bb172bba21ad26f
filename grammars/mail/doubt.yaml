# "Is that part of the message?" Any other words take the place of those in doubt.
include: [_controls.yaml]
lists:
  text: {wildcard: true}
intents:
  go_on:
    data: [{sentences: [go on]}]
  "yes":
    data: [{keys: "1", sentences: ["<yes> [it is]", "[<yes>] write (it|that) [down]"]}]
  "no":
    data:
      - keys: "2*"
        sentences: ["<no> [it's not|it isn't]", "[<no>] (leave it out|it's a command|cancel|never mind|scratch that)"]
  save:
    data: [{sentences: ["[<no>] (save|keep) (it [as a draft|for later]|[the|a] draft)"]}]
  discard:
    data: [{sentences: ["[<no>] discard [it|that|the (reply|message|draft)]"]}]
  dictate:
    data: [{sentences: ["{text}"]}]
