# Asking to be told of new mail, and listing and cancelling such requests.
intents:
  watch:
    - (I want to|I'd like to|I need to) (be (notified|told|alerted|informed)|know|get (an alert|a notification)) (when|as soon as|the minute|whenever) ({sender} (emails|writes|replies) [me]|I (get|receive) (an|a new) <email> [<from>])
    - (keep an eye on|monitor|watch) my <inbox> [for (anything|<emails>) (<from>|<about> {subject})]
    - (send me|give me) (an alert|a notification|a reminder) (when|if) ({sender} (emails|replies|writes) [me]|(an|any|a new) <email> (comes|arrives) [<from>])
    - (tell me|let me know|notify me|alert me|inform me|ping me|warn me|give me a (shout|heads up)) (when|as soon as|whenever|once|the moment|every time) {sender} (emails|writes|replies|responds|mails|answers|sends) [me|back|me an <email>|something|anything] [<about> {subject}]
    - (notify me|alert me|ping me|let me know|inform me) if {sender} (emails|writes|replies|responds|sends) [me|back|me an <email>|anything] [{day}]
    - (tell me|let me know|notify me|alert me|inform me|remind me) (when|as soon as|whenever|once) (I (get|receive|have)|there is|there's) (an|a new|any|a|new) (<email>|reply) [<from>|<about> {subject}]
    - (tell me|let me know|notify me|alert me) (when|if|whenever) (an|a new|any|the|new) <email> [<from>|<about> {subject}] (arrives|comes|comes in|shows up)
    - (notify|alert) me (of|about|for|on|if I get|if I receive) [any|all] [new|incoming] <emails> [<from>|<about> {subject}]
    - (watch|watch out|keep an eye out|look out|listen|keep checking|keep watching|be on the lookout|monitor my <inbox>) for [an|any|new] <emails> (<from>|<about> {subject})
    - (set|create|set up|turn on) [an|a] (alert|notification|notifications) for [new] <emails> [<from>]
    - (if|when) ({sender} (emails|writes|replies) [me]|I get an <email> <from>) (tell me|let me know|notify me|alert me)
    - (tell me|let me know|notify me|give me a shout) (when|as soon as|if|once) (she|he) (replies|answers|responds|writes back|gets back to me)
    - (tell me|let me know|notify me|alert me) (when|as soon as|if) (I hear [back] from {sender}|{sender} gets (back to me|in touch))
    - (tell me|let me know|notify me|alert me) (when|if|whenever) (anything|something|an <email>) (comes in|arrives|turns up) <about> {subject}
  list_watches:
    - (what|which) (alerts|watches|mail alerts) (have I (set|got|set up|asked for)|are (on|active|there|running)|did I set [up])
    - (what|who|which <emails>) (did I ask you|have I asked you|are you supposed|are you going) to (watch for|tell me about|look out for|alert me about)
    - (are you|are you still) (watching|looking out|keeping an eye out) for (anything|anyone|any <emails>)
  cancel_watch:
    - (stop|quit|you can stop) (notifying me|alerting me|telling me|letting me know) (when {sender} (writes|emails|replies)|about <emails> (<from>|<about> {subject}))
    - (cancel|remove|delete|drop|turn off|switch off|get rid of) (the|my|that) (alert|watch) [for {sender}|<about> {subject}]
    - (no need to|you don't need to|you needn't) (tell me|notify me|let me know|alert me) (when|if) {sender} (writes|emails|replies) [any more]
    - (stop|quit) (watching|looking out|keeping an eye out) for ({sender}|<emails> (<from>|<about> {subject}))
    - sentences: ["(cancel|remove|delete|clear|turn off|get rid of) all [of] [my|the] (alerts|watches)", no more alerts]
      slots: {scope: all}
