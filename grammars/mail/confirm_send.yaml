include: [_controls.yaml, _requests.yaml]
intents:
  "yes":
    data:
      - keys: "1"
        sentences: ["<yes> [send [it|that|the reply]|do it|do|go ahead]"]
  "no":
    data:
      - keys: "2*"
        sentences:
          - <no>
          - "[<no>] ((don't|do not) [send [it]]|not (yet|now)|cancel [it|that]|never mind)"
          - "[<no>] (keep|save) (it [as a draft]|[the|a] draft)"
  add_more:
    data:
      - keys: "3"
        sentences: ["[<no>] (add [more|something|to it]|continue|there's more)"]
  start_over:
    data:
      - keys: "4"
        sentences: ["[<no>] (start (over|again)|try again|(change|redo) it)"]
  discard:
    data:
      - keys: "7"
        sentences: ["[<no>] (discard [it|the reply]|throw it away)"]
  repeat:
    data:
      - sentences: [read (it|that) (back|again)]
