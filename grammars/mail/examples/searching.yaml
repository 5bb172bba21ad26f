# Finding mail by what it says, questions about it, and what matters. Most other descriptions and
# questions are caught by their form and by the mail itself, in elvis/apps/mail/consulting.py.
lists:
  booked: [flight, train, hotel booking, interview, delivery, parcel, order]
  fact: [confirmation code, booking reference, tracking number, order number, verification code, code]
  owed: [bill, invoice, phone bill, electricity bill, quote, refund, deposit]
intents:
  search:
    - (find|look for|where is|get|pull up) [me] (the|that|an) <email> (with|that has|containing|that had) {subject} [in it]
    - (find|search for|look for|locate|look up|dig up|is there) [the|an|any|all|that] <emails> (that (mention|mentions|say|says|talks about|contains)|mentioning|containing|with the (word|words|keyword)|where (someone|they) mentioned) {subject}
    - (search|look through|look in|scan|go through) [my|the|all my] (<inbox>|<emails>) for {subject} [<from>]
    - (find|search for|look for|locate|where is|where's|I'm looking for|search) [the|an|any|all|that] <emails> <about> {subject} [<from>|{day}]
    - (find|where is) the <email> (where|in which) {sender} (mentioned|talked about|sent|asked about) {subject}
    - (did I|have I) (email|emailed|write to|written to|reply to|replied to|answer|answered|mail|respond to) {recipient} [yet|back|{day}|<about> {subject}]
    - (did I|have I) (send|sent) (an|the|any|that|my) <email> to {recipient} [yet|{day}|<about> {subject}]
    - (what|when) did I [last] (send|write|say|email|reply) to {recipient} [{day}|<about> {subject}]
    - (show|show me|read|find|list|check|open|what was) [the|my|all] [{position}] <emails> [that] I (sent|wrote|have sent) [to {recipient}] [{day}]
    - (show|read|find|list|check) [me] [my|the] [{position}] (sent|outgoing) <emails> (to {recipient}|{day})
    - (was|has|did) my <email> [to {recipient}] (sent|been sent|go through|go out|delivered|been delivered)
    - (how many <emails> (did I send|have I sent)|who did I (email|write to)) [{day}]
    - (find|open|pull up|get me|show me|I need|where is) (the|that) (one|<email>|note) where (someone|{sender}|they) (said|says|asked about|mentioned|wanted|sent) {subject}
  ask:
    - (when|what time) is (my|our) {booked:subject}
    - (what's|what is|what was) (the|my) [<booked>] {fact:subject}
    - (how much (was|is)|when do I have to pay) (the|my) {owed:subject}
    - what did I (tell|promise) {recipient} [<about> {subject}]
    - (what time|when|where) (did|does) {sender} say {subject} (is|was|starts|would be)
    - (according to|in|from) (the|my|{sender}'s) [{position}] <email> (when|where|what time|how much|what) is {subject}
    - (what|which) (address|date|time|price|number|code|room|amount) (did {sender} (give|send|mention)|is in the <email> <from>) [for {subject}]
    - (does|did) (the <email>|{sender}'s <email>|{sender}|it) (say|mention) (anything about|when|where|how much) {subject} [is]
    - (check|look in) my <emails> (and tell me|to see|to find out) (when|where|what time|how much) {subject} is
    - did {sender} (confirm|approve|accept|agree to|cancel) {subject} [in (his|her) <email>]
  triage:
    - (is there|do I have|have I got|did I get|tell me) (anything|something) (important|urgent|pressing) [in my <inbox>|{day}]
    - (which|what) [of my] <emails> (matter|matters|should I (read|look at|deal with) first|need my attention|can't wait)
    - (prioritize|triage|rank) my (<inbox>|<emails>)
    - sentences:
        - (who|which <emails>|what) (do I [still] (have|need) to|should I|haven't I) (answer|reply to|get back to|respond to|answered|replied to)
        - (is|are) (anyone|anybody|people) [still] waiting (for|on) (me|an answer|a reply|my reply) [from me]
        - (do I owe|is there) (anyone a reply|anything I need to (answer|reply to))
      slots: {need: answer}
