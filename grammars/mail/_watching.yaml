# Asking to be told of new mail, and listing and cancelling such requests.
include: [_words.yaml]
expansion_rules:
  alert_me: ((tell|notify|alert) me|let me know)
  as_soon_as: (when|whenever|as soon as|if|once)
  writes: (writes|emails|replies|answers|responds|gets back) [me|to me|back|again]
  watched: (about|regarding|that mentions) ([the|my|our] {subject}|[the|my|our] {topic})
  new_mail: ([a|an|any] [new] (message|email|e-mail|mail|reply)|anything [new]|something)
  watcher: ({sender} [<or> {sender:sender2}]|{subject_pronoun:sender}|{stranger:sender})
  alert: (alert|watch|notification)
  alerts: (alerts|watches|notifications)
  call_off: (cancel|stop|turn off|remove|forget)
lists:
  subject_pronoun:
    values: [{in: (he|she|they), out: them}]
intents:
  watch:
    data:
      - requires_context: &whole_requests {initiative: [mixed, guided]}
        sentences:
          - <alert_me> <as_soon_as> (<watcher> <writes>|they (write|reply|answer) [back]) [<watched>]
          - <alert_me> <as_soon_as> (anyone|anybody|someone|somebody) [new] <writes> [<watched>]
          - <alert_me> (when|whenever|as soon as) I (get|receive) <new_mail> [<from>] [<watched>]
          - <alert_me> <as_soon_as> <new_mail> [<from>] [<watched>] (comes [in]|arrives)
          - <alert_me> <as_soon_as> <new_mail> (comes [in]|arrives) (<from> [<watched>]|<watched>)
          - watch for ([new] <messages>|<new_mail>) [<from>] [<watched>]
  list_watches:
    data:
      - requires_context: *whole_requests
        sentences:
          - (what|who) are you (watching|watching for|waiting for|looking out for)
          - (what are|list|read [me]|tell me) my (alerts|watches)
          - ((what|which) (alerts|watches) (do I have|are set)|do I have any (alerts|watches) [set])
  cancel_watch:
    data:
      - requires_context: *whole_requests
        sentences:
          - stop (watching|telling me)
          - <call_off> (the|that|this|my) <alert>
          - (stop (watching for|telling me about)|don't watch for) ({sender}|[the] {subject}|{stranger:sender}) [any more]
          - stop (watching for|telling me about) [new] <messages> (<from> [<watched>]|<watched>)
          - (stop telling me|don't tell me) (when|if) <watcher> <writes> [any more]
          - <call_off> (the|my) <alert> ((for|on) ({sender}|{stranger:sender})|<watched>)
          - <call_off> (the|my) ({sender}|{position}|{stranger:sender}) <alert>
      - requires_context: *whole_requests
        sentences: ["stop (watching for|telling me about) (new|any) <messages>"]
        slots: {scope: new}
      - requires_context: *whole_requests
        sentences:
          - <call_off> (all [[of] my|the]|my|the) (alerts|watches)
          - stop watching [for] everything
        slots: {scope: all}
