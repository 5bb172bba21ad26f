# Whole requests in one utterance. System initiative leaves these out.
include: [_words.yaml, _watching.yaml]
intents:
  # First, so that "anything from Kim?" is a question and not a request to read.
  count:
    data:
      - requires_context: &whole_requests {initiative: [mixed, guided]}
        sentences:
          - "[tell me] how many {status} [<messages>] [<have>|are there|I have] [<details>]"
          - "[tell me] how many [<messages>] [<have>|are there|are|did I get] <details>"
          - "[tell me] how many ({sender} <messages>|{kind}) [<have>|are there]"
          - (count <chosen_mail>|have I heard [back] <from>)
          - "[tell me] how many [<messages>] (are {status}|did <person> <send>)"
          - (do I have|have I got|is there|are there|did I (get|receive)|(see|check) if I have) <chosen_mail>
          - (any [{status}] <messages>|any (word|news)|anything [else]) <details>
          - any {status} <messages>
          - ((do I have|have I got|is there|are there) [any]|any) <messages> {day}
          - (did <person> <send>|has <person> (written|sent|emailed) [me|to me]) [anything|a message|an email]
  read:
    data:
      - requires_context: *whole_requests
        sentences:
          - "[<read>] <chosen_mail> [again|to me]"
          - "[<read>|(go|skip|jump) to] <nth> [<details>] [again]"
          - <read> [the] {position} [<details>]
          - "[<read>] <some>"
          - <read> what came [in] {day}
          - (go|jump|skip) to (<chosen_mail>|{sender})
          - "[<read>] {sender}'s {position} <message>"
          - <read> ({sender}['s]|<from>|<about>)
          - (<read> (the|my|that)|the) {sender} <mail>
          - from <person> [<about>]
          - (read|play) [me] {stranger:sender}'s <mail>
          - what (did|does) <person> <send> [<about>|{day}]
          - what (has|had) <person> (sent|written|said|got to say) [me|to me] [<about>]
          - (what does <chosen_mail> say|what('s| is) {sender} saying)
          - what('s| is) (the|my) {position} <message>
      - requires_context: *whole_requests
        sentences:
          - <read> [the|my|that] {subject} [<mail>|thread] [from {sender}]
          - <read> {sender}'s {subject} <mail>
          - (tell me [more]|what('s| is) (this|that)) <about>
          - about [the] {subject}
      - requires_context: *whole_requests
        sentences: ["<read> (what('s| is)|anything|everything) new"]
        slots: {status: new}
      - requires_context: *whole_requests
        sentences: ["[<read>|(go|skip) to] [the|my] next (unread|new) [<message>]"]
        slots: {status: unheard, position: 1, scope: all}
      # "The last message from Kim" is her latest, though "the last one" ends a list.
      - requires_context: *whole_requests
        sentences:
          - <read> ((the|my) last <message> from {sender}|{sender}'s last <message>|my last <message>)
        slots: {position: newest}
  by_sender:
    data:
      - requires_context: *whole_requests
        sentences: ["<read> [[my|the] <messages>] by sender"]
  by_subject:
    data:
      - requires_context: *whole_requests
        sentences: ["<read> [[my|the] <messages>] by subject"]
  by_order:
    data:
      - requires_context: *whole_requests
        sentences: ["<read> [[my|the] <messages>] (by|in) order [of arrival]"]
  summarize:
    data:
      - requires_context: *whole_requests
        sentences:
          - <summarize> (<chosen_mail>|<some>|<from>|<about>|{sender}) [by {by}]
          - (summarize|summarise|sum up|list|[give me] [a] <summary>) [<them>|it|[the] <messages>] by {by}
          - (group|sort) (<them>|[the|my] <messages>) by {by}
          - what [<messages>] (<have>|is there) <details>
          - what ([<messages>] (do I have|have I got|did I get)|came [in]) {day}
          - what {status} <messages> (<have>|(is|are) there) [<details>]
      - requires_context: *whole_requests
        sentences: ["<summarize> <all_mail> by {by}"]
        slots: {scope: all}
      - requires_context: *whole_requests
        sentences:
          - (what('s| is)|[is there] anything) new [{day}|in (my|the) <inbox>]
          - (what did I miss|any news|what('s| has) come in|has anything [new] come [in])
        slots: {status: new}
      - requires_context: *whole_requests
        sentences:
          - who('s| has) (written|emailed|been (writing|emailing)) [me|to me]
          - who (sent|sends|wrote|writes|emails|emailed) [me|to me] [the] most [<messages>]
          - (which|what) senders (are there|<have>)
          - who (wrote|emailed|sent me <messages>) [me|to me]
          - who (are (they|these|those|my <messages>) [all]|is my mail|(<have>|did I get) <messages>) from
          - "[list|<read>] the senders"
        slots: {by: sender}
      - requires_context: *whole_requests
        sentences: [what are (they about|the subjects), "[list|<read>] the subjects"]
        slots: {by: subject}
