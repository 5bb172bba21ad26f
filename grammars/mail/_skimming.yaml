# Getting through mail without hearing all of it. The strategies of 1998 had none of this.
include: [_words.yaml, _acts.yaml]
lists:
  file_kind:
    values: [{in: (PDF|P D F), out: .pdf}, {in: word (file|document|doc), out: .doc}, {in: text file, out: .txt}]
  file_number:
    values: [{in: first, out: 1}, {in: second, out: 2}, {in: third, out: 3}, {in: fourth, out: 4},
             {in: fifth, out: 5}, {in: (next|other), out: next}]
expansion_rules:
  thread: (thread|conversation|exchange|discussion)
  this_thread: "[the|this|that] [whole|full|entire] <thread>"
  heading: (heading|headline|section|story|article|item|topic)
  file: (attachment|attached (file|document)|file|document)
  matters: (important|urgent|pressing)
intents:
  triage:
    data:
      - requires_context: &offered {understanding: [open], initiative: [mixed, guided]}
        sentences:
          - "[tell me] what('s| is) [most] <matters> [today|in (my|the) <inbox>]"
          - "[is there|do I have] anything <matters>"
          - "[tell me] what (matters [most]|needs my attention|should I (read|look at|deal with|do) first)"
          - ([<read>] [the|my] [most] <matters> <messages> [first]|[give me] [the|my] morning (overview|briefing))
      - requires_context: *offered
        sentences:
          - "[tell me] (what|which <messages>|who|[does] anything) (needs|need) (an answer|a reply|a response|answering)"
          - (what|who|which <messages>) do I (need|have) to (answer|reply to|respond to)
          - (who('s| is)|is anyone) waiting (for|on) (me|an answer|a reply)
        slots: {need: answer}
  # Only the commonest. Open wording takes the rest.
  ask:
    data:
      - requires_context: *offered
        sentences:
          - (when('s| is)|what time is) (my|our) (flight|train|delivery|interview)
          - what('s| is| was) (the|my) ([confirmation|verification|booking] code|(tracking|order|booking) number|booking reference)
          - how much (was|is) (the|my) (bill|invoice)
          - (when|where|what time)('s| is) (it|that)
  why:
    data:
      - requires_context: *offered
        sentences:
          - why [<it>|is <it> [not] (<matters>|first)|isn't <it> <matters>|does <it> (matter|need an answer)]
          - why [is] the {position} [one] [<matters>]
  gist:
    data:
      - requires_context: *offered
        sentences:
          - "[give me|tell me|what('s| is)] the (gist|short version|main points|key points) [of (<it>|the <message> <from>)]"
          - (summarize|summarise|sum up) (this|that|this <message>|that <message>|the (message|email))
          - (in short|skim it|what('s| is) the point)
  length:
    data:
      - requires_context: *offered
        sentences:
          - how long (is <it>|(will|would|does) <it> take [to (read|hear|listen to)])
          - is <it> [very] long
  read_thread:
    data:
      - requires_context: *offered
        sentences: ["[<read>] <this_thread>", "(<read>|catch me up on) <this_thread> (<from>|with {sender}|<about>)", "<read> the {subject} conversation"]
      - requires_context: *offered
        sentences: ["[<read>] <this_thread> from the (start|beginning|top)"]
        slots: {from_start: true}
  read_attachment:
    data:
      - requires_context: *offered
        sentences:
          - <read> [the|its|that] [{file_number:number}] (<file>|attachments|[attached] {file_kind:ending}) [<from>]
          - "[the] {file_number:number} attachment"
          - what('s| is) in the (<file>|{file_kind:ending})
          - what does the (<file>|{file_kind:ending}) say
      - requires_context: *offered
        sentences: ["(what('s| is) attached|(list|what are) the attachments|[are there|does <it> have] any attachments)"]
        slots: {names: true}
  next_paragraph:
    data:
      - requires_context: &open {understanding: [open]}
        sentences: ["[<read>|(go|skip|jump) to] [the] next paragraph", "skip [this|that|the|a] paragraph"]
  previous_paragraph:
    data:
      - requires_context: *open
        sentences: ["[<read>|[go] back to|repeat] [the] (previous|last) paragraph", "[go] back (a|one) paragraph"]
  next_heading:
    data:
      - requires_context: *open
        sentences: ["[<read>|(go|skip|jump) to] [the] next <heading>", "skip [this|that|the] <heading>"]
  previous_heading:
    data:
      - requires_context: *open
        sentences: ["[<read>|[go] back to|repeat] [the] (previous|last) <heading>", "[go] back (a|one) <heading>"]
  archive:
    data:
      - {requires_context: *offered, sentences: [archive <this_thread>], slots: &thread {scope: thread}}
  delete:
    data:
      - {requires_context: *offered, sentences: [<delete> <this_thread>], slots: *thread}
  move:
    data:
      - {requires_context: *offered, sentences: [<put> <this_thread> <elsewhere>], slots: *thread}
  flag:
    data:
      - {requires_context: *offered, sentences: [(flag|star) <this_thread>], slots: *thread}
  unflag:
    data:
      - {requires_context: *offered, sentences: [(unflag|unstar) <this_thread>], slots: *thread}
  mark_read:
    data:
      - {requires_context: *offered, sentences: ["mark <this_thread> [as] read"], slots: *thread}
  mark_unread:
    data:
      - {requires_context: *offered, sentences: ["mark <this_thread> [as] unread"], slots: *thread}
