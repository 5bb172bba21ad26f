# A caller who had only paused goes on dictating, so whatever is no command is added to the draft.
include: [_controls.yaml, _corrections.yaml, _sending_from.yaml]
expansion_rules:
  fine: ([that's|it's|looks|sounds] (fine|good|great|perfect|right)|that's it|that'll do)
lists:
  text: {wildcard: true}
intents:
  "yes":
    data:
      - keys: "1"
        sentences: ["<yes> [send [it|that|the reply]|do it|do|go ahead|that's (right|fine|good)]"]
      # An echo of the question would start during it, and nothing said then counts as a yes.
      - requires_context: {understanding: [open]}
        sentences:
          - "[<yes>] [<fine>] (send|ship|fire) [it|that|this|the (reply|message|email)] [off|out|away|to (him|her|them)] [as (is|it is)]"
          - "[<yes>] (off it goes|fire away|[it's|that's] (good|ready) to (go|send))"
  "no":
    data:
      - keys: "2*"
        sentences:
          - <no> [wait]
          - "[<no>] ((don't|do not) [send [it|that] [yet]]|not (yet|now)|cancel [it|that]|never mind)"
          - "[<no>] (keep|save) (it [as a draft|for later]|[the|a] draft)"
  add_more:
    data:
      - keys: "3"
        sentences: ["[<no>] (add [more|something|to it|(a|another) sentence]|continue|there's more)"]
  start_over:
    data:
      - keys: "4"
        sentences: ["[<no>] ([let me] try again|(change|redo) it|that's wrong)"]
  discard:
    data:
      - keys: "7"
        sentences: ["[<no>] (discard [it|that|the (reply|message|draft)]|scrap that|(scrap|delete) (it|the (reply|draft))|throw it away)"]
  stop:
    data: [{sentences: [let me think]}]
  scratch:
    data: [{sentences: ["[<no>] delete that"]}]
  # Only plain orders leave the reply: "What did Kim say?" may well be a line of it.
  read:
    data:
      - requires_context: &whole_requests {initiative: [mixed, guided]}
        sentences: ["read [me] (my|the) [{status}] <mail> [from {sender}]"]
  by_sender:
    data: [{requires_context: *whole_requests, sentences: [read by sender]}]
  summarize:
    data:
      - requires_context: *whole_requests
        sentences: ["(summarize|summarise) [my [{status}] <messages>] [from {sender}] [by {by}]"]
  count:
    data: [{requires_context: *whole_requests, sentences: ["any {status} <messages>"]}]
  next:
    data: [{sentences: ["[read the] next [<message>]"]}]
  inbox:
    data: [{sentences: ["[[go] back to|go to] [the|my] <inbox>"]}]
  # These may be an echo of the question, or a sign of attention: neither a yes nor dictation.
  unclear_yes:
    data:
      - sentences:
          - "[shall I] send [it|that|the (reply|message|email)]"
          - (okay|ok|all right|alright|sure|fine|good|right|go ahead|go on|do it|mm hm|uh huh|that's (fine|good))
          - ((that's|that is) (all|it)|(I'm|I am) (done|finished)|done)
  dictate:
    data:
      # Here these end a letter, and not the call.
      - sentences: ["(see (you|ya) [later]|talk to you (later|soon)|good night|bye for now)"]
      - sentences: ["{text}"]
