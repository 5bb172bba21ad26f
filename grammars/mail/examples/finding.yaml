# Asking what mail there is, and hearing it.
intents:
  count:
    - (tell me|let me know|check|see) (if|whether) {sender} has (emailed|e-mailed|mailed|written|replied|been in touch) [me] [{day}]
    - (have|has) (any|anything|something|any <emails>) (shown up|turned up|popped up|been delivered|been sent to me|reached me|hit my <inbox>) [<which>]
    - (does|is) my <inbox> (have|contain|hold|show|showing|holding) (anything [new]|any [<new>] <emails>|<emails>) [<which>]
    - (I need to know|I'd like to know|I was wondering|do you know|can you see|can you tell [me]|verify|inform me|please check) (if|whether) ({sender} (wrote|emailed|replied|has written|has sent) [me] [back|anything|an <email>]|I have [any] [<new>] <emails> [<from>]) [{day}]
    - (has|have) there been (any|a) (response|reply|answer|word|update|correspondence|communication|contact) from {sender} [<about> {subject}|{day}]
    - (any|is there any|is there|do I have any) (news|updates|word|correspondence) from {sender} in my <inbox>
    - (got|get|have|received|receive|I have|I got|I received|there) [any|a] [<new>] <emails> [<which>]
    - (is|are|was|were) [there] [any|a] [<new>] <emails> (received|arrived|come|sent|available|pending|present|waiting) [for me|to me] [<from>] [{day}|in my <inbox>]
    - (check|look|search|scan) [in|through] [my] <inbox> (for|if there are|about) [any] [<new>] (<emails>|updates|activity) [received] [<which>]
    - (check|look for|see|find) [if] [any] [<new>] <emails> (has|have) (come|arrived|been received) [<from>] [or not]
    - (do I have|did I get|have I received) [any] [<new>] <emails> (in|on|to) my (<inbox>|account|work account|yahoo account) [<which>]
    - (did|have) I (miss|missed) (any <emails>|an <email>|anything) (<from>|in my <inbox>)
    - (did|does|has) {sender} (ever|finally|already|just|recently) (email|emailed|write|written|reply|replied|send|sent) [me] [back|anything|that <email>] [<about> {subject}]
    - (when I was (out|away|asleep)|while I was (gone|driving)) did (I get any <emails>|{sender} (email|write to) me)
    - "{day} (did I get|have I received|were there|any) [any] [<new>] <emails> [<from>]"
    - (do I have|are there|did I get|any) [any] <emails> (marked|labelled|that are) [as] <marked>
    - (do I have|is there) (anything|something|any <emails>) [that] I (need to|should|have to) (read|answer|respond to|look at|know about)
    - (keep me posted|bring me up to date|give me an update|what's the situation) (on|with) my <inbox>
    - (check|refresh) [my] <inbox> and (tell me|let me know|notify me|see) (if|whether) (anything is new|I have [any] <new> <emails>|{sender} (wrote|has replied))
    - (do I have|have I got|did I get|have I received|did I receive|have I gotten|do we have|have I had) [any] [<new>] <emails> [<which>]
    - (do I have|have I got|did I get|have I received|did I receive) (a|an|any|some) [<new>] <email> <which>
    - (do I have|have I got|did I get|did I receive|have I received) (anything|something) [{brand_new:status}] <from> [{day}]
    - (is there|are there|was there|were there|has there been|have there been) [any|a|an] [<new>] <emails> [for me] [<which>]
    - (is there|are there) [any] [<new>] <emails> (in my <inbox>|waiting [for me]|to read|for me to look at) [<which>]
    - (any|got any|any more) [<new>] <emails> [for me] [<which>]
    - (any|anything|something) ({unread:status}|recent) (in my <inbox>|<from>|in the mail)
    - "[any] <new> <emails> [<which>]"
    - (check|check for|look for|see about|scan for|check on) [any|my|the] [<new>] <emails> [for me] [<which>]
    - check [my|the] <inbox> [{day}]
    - (check|look at|search) [my] <emails> (for|from|of|in) {span:day}
    - (check|search|look in|scan|go through|look at) [my|the] <inbox> for [any] ([<new>] <emails>|anything [new]|something new|new ones) [<which>]
    - (check|see|find out|tell me|let me know|look|I want to know|I wonder|confirm) (if|whether) (I have|I've got|I got|I received|I have received|there are|there is|there's) [any|a] [<new>] <emails> [<which>]
    - (check|open|look at) [my] <inbox> (and|to) (see|tell me|check|let me know) (if|whether) (I have|there is|there are|I got) (anything [new]|[any] [<new>] <emails>) [<which>]
    - (check|see|find out|tell me|let me know|check to see|check my <inbox> to see) (if|whether) {sender} (has (emailed|written|replied|responded|sent)|emailed|wrote|replied|sent|answered) [me|back|me anything|an email|me any <emails>] [{day}|yet|<about> {subject}]
    - did {sender} (email|mail|write [to]|message|contact|e-mail|get back to|reply to|respond to|answer) me [back] [{day}|yet|recently|<about> {subject}]
    - did {sender} (send|write|leave) [me] (anything|something|an <email>|any [<new>] <emails>|a reply|the <email>) [{day}|yet|lately|<about> {subject}]
    - did {sender} (reply|respond|answer|write back|email|write) [to my [last] <email>] [yet|{day}|<about> {subject}]
    - (has|have) {sender} (emailed|mailed|written [to]|contacted|messaged|got back to|gotten back to|replied to) me [back] [yet|recently|lately|{day}|<about> {subject}]
    - (has|have) {sender} sent [me] (anything [{brand_new:status}]|an <email>|any [<new>] <emails>|a reply|something) [yet|recently|{day}|<about> {subject}]
    - has {sender} (replied|responded|answered|written|emailed|been in touch) [to my <email>] [yet|{day}|<about> {subject}]
    - (did|has) {sender} (send|sent|email|emailed) me {subject} [yet]
    - (did|has) (anyone|anybody|someone) (email|emailed|write to|written to|mail) me [{day}|<about> {subject}]
    - (did|has|have) (any [<new>] <emails>|anything [new]|an <email>|the <email>) [<from>] (come|arrived|come in|arrive|been received|come through|landed) [yet|{day}]
    - (have I heard|did I hear|any word|any reply|any response|is there a reply|did I get a (reply|response)|any answer) [back] from {sender} [yet|{day}|<about> {subject}]
    - (I'm|I am|I was) (expecting|waiting for|waiting on) (an <email>|something|a reply) <from> [is it here|has it come|did it arrive]
    - how many [<new>] <emails> [do I have|have I got|are there|did I get|have I received|are in my <inbox>|came in|I have] [<which>]
    - how many (<emails>|times) (did|has) {sender} (send|sent|email|emailed|write to) me [{day}]
    - (tell me|give me|what is|what's|count) the (number|count|total) of [<new>] <emails> [I have|in my <inbox>] [<which>]
    - (refresh|update|sync|reload|fetch|poll) [my|the] (<inbox>|<new> <emails>)
    - (<email> check|<inbox> status|<email> (update|updates|notifications)|you got mail|I got mail|is my <inbox> empty|how full is my <inbox>|what's the status of my <inbox>)
    - (do I have|are there|is there|check for|any) [any] (important|urgent|work|personal) <emails> [{day}]
    - (anything|something|nothing) <from> [{day}|in my <inbox>|yet]
    - (is|are) (there|any of) (anything|something|my <emails>|them) <which>
    - (any|are there any|do I have any|did I get any) [<new>] {sender} <emails> [{day}]
    - (do I have|any|are there any|check for) [any] [<new>] <emails> since (I last (checked|looked)|my last check|last time)
    - sentences:
        - (are there|do I have|is there|any) [any] <emails> [that] I (haven't|have not|didn't) (read|seen|opened|checked|heard) [yet]
        - (are there|do I have|check for|how many) [any] (unopened|unseen|unchecked|pending|missed) <emails>
      slots: {status: unread}
  read:
    - (show|list|display|read|open|view|see) [me|all] {unread:status}
    - (show|read|display|list|get|open|give) [me] [all|my|the] (<marked> <emails>|<emails> (marked|labelled) [as] <marked>) [<which>]
    - (show|read|display|list|view|see|check) [me] [my|all] {status}
    - (I want|I need|I'd like|give me|let's have|let's see|bring me) [all] [my|the] [<new>|{position}] <emails> [<which>]
    - (what's|what is|what was) the (latest|newest|last thing|word) from {sender}
    - (what does|what did|tell me what) {sender} (have to say|need|write|wrote|said|sent|ask) [in the <email>]
    - (open|read|show|check) [me] the [{position}] <email> [that] (I (got|received|just got) [<from>]|{sender} (sent|wrote) [me]|that (just arrived|came in)) [{day}]
    - (filter|sort|narrow|pull) [out] [my|the] (<emails>|<inbox>) (by|for|to) {sender}
    - (log in to|sign in to|take me to|get into|start|load) my <inbox> [and read [me] (what's there|the <new> ones)]
    - (what is|what's|tell me|read) the (content|contents|text|body) of (the|my) [{position}] <email> [<from>]
    - (go to|open|in) my <inbox> [and] (look for|find|search for|check for) [any] [<new>] <emails> <which>
    - (can I|may I|let me) (hear|have|see) the {status} ones
    - (read|read me|read out|show|show me|open|play|display|get|give me|pull up|bring up|let me hear|let me see|view) [all] [my|the|any] [<new>] <emails> <which>
    - (read|read me|read out|show|show me|open|display|get me|tell me|fetch|go through|retrieve|load) [all] [my|the|any] <new> <emails> [to me|aloud|in my <inbox>]
    - (read|show|show me|open|open up|display|go to|access|launch|bring up|see|go through) [my|the] (<emails>|<inbox>) [to me|app|for me]
    - (read|read me|open|show me|play|check|get|find|pull up|tell me|display|go to) [my|the] {position} [received|<new>] <email> [<which>|I (got|received)|in my <inbox>]
    - (what is|what's|what was|which is) (my|the) {position} <email> [<from>|I (got|received)|in my <inbox>] [about]
    - what (does|did) (the|my) [{position}] <email> <from> say
    - what (does|did) {sender}'s [{position}] <email> say [<about> {subject}]
    - what (did|has) {sender} (say|write|send|sent|written|want|email|emailed|reply) [me|to me] [in (his|her|the|their) [{position}] <email>|{day}|<about> {subject}]
    - (read|open|show me|check|find|play|get|pull up) {sender}'s [{position}|<new>] (<email>|<emails>|reply) [<about> {subject}|<when>]
    - (read|open|show me|check|list|get) [me] {period:day}'s [<new>] <emails> [<from>]
    - (read|show|show me|open|give me|check|get|what are) [my|the] {end:position} {amount} <emails> [<from>]
    - (I want|I'd like|I need|I would like|can I|let me) [to] (hear|see|read|check|look at|listen to) (what {sender} (sent|wrote|has to say)|[my|the] [<new>] <emails> [<which>])
    - (find|locate|get|look up|search for|search|look for|dig out) [me] [all|the|any|an|all the] <emails> <from> [<when>]
    - "[<new>|{position}] <emails> <which>"
    - "{sender} [<new>|{position}] <emails>"
    - (read|open|play|show) [me] (the|that) (one|thing|note) <which>
    - (read|open|find|show me|check) [the|my] ({sender}|{subject}) (<email>|<emails>)
    - (show|read|list|display|open|get|check|give) [me] [all|my|the|only] {status} [ones]
    - (I want to|I need to|can you|help me) (find|see|get) [all] [the] <emails> <from> <about> {subject}
    - (just|only) [the] (ones|<emails>) <which>
    - (what about|how about|and) (the ones|the one|anything|<emails>) <which>
    - (anything|what|the one|the ones) {sender} (sent|wrote) [me] [{day}]
    - (check|open|go to) [my] <inbox> and (read|show me|open|find) [me] (the|any|my|all) [<new>] <emails> [<which>]
    - (the ones from|it's from|it was|I'm after|that would be|the sender is|her name is) {sender}
  summarize:
    - (what are|tell me|give me|read) the (senders and subjects|subject and sender|names and subject lines) (of|from|in) ({period:day}'s|my|the) [<new>] (<emails>|<inbox>)
    - (what's|what is|how is|how's|describe) my [recent] (<inbox>|<email> activity|<email> situation) [looking] [like] [{day}]
    - (which|what) [of my] <emails> (are|is) ({status}|<marked>|<from>)
    - (what|which) [<new>] <emails> (do I have|have I got|did I get|have I received|are there|came in|have come in|did I receive|arrived) [<which>]
    - (what are|what're|tell me|tell me about|list|list out|name) [all] (my|the|any) [<new>] <emails> [<which>]
    - (what's|what is|is there anything|what do I have|what have I got|anything) (in|sitting in|waiting in|going on in|happening in) my <inbox> [{day}]
    - (summarize|sum up|give me (a summary|an overview|a rundown|the gist|a digest|a list) of|brief me on|run through|recap|skim|update me on|catch me up on) [my|the|all] [<new>] (<emails>|<inbox>) [<which>]
    - (what|what all) (came in|arrived|did I get|have I received|did I miss in my <inbox>) {day}
    - (summarize|sum up|list|go over) {period:day}'s <emails>
    - sentences:
        - (what's|what is|anything|is there anything|tell me what's) new (in|on|with) my <inbox> [{day}]
      slots: {status: new}
    - sentences:
        - who (emailed|wrote to|mailed|has emailed|has written to|messaged|has been emailing|sent <emails> to) me [{day}|recently|lately|<about> {subject}]
        - who (sent [me]|are|did I get) [the|my|all these] [<new>] <emails> [from] [{day}]
        - (tell me|list|name|read) (the senders|who the senders are|who has written) [of my [<new>] <emails>]
      slots: {by: sender}
    - sentences:
        - (what are|read|tell me|list|give me) [just] the (subjects|subject lines|titles|topics|headings) [of (my|the) [<new>] <emails>] [<from>|{day}]
        - what are (my|the|these) [<new>] <emails> [<from>] about
      slots: {by: subject}
  who:
    - (who was|who is|who's) the (last|latest|most recent) (person|one|sender) (to (email|write to|mail) me|who (emailed|wrote to) me|in my <inbox>)
    - who (just (emailed|wrote to|mailed) me|emailed me last)
    - who (sent|wrote|emailed) [me] (<it>|the {position} <email>|my {position} <email>)
    - (who is|who's|who was) (<it>|(the|my) {position} <email>) from
    - (tell me|what is|what's) (the name of the sender|the sender's name|who <it> (is|came) from)
    - sentences:
        - (what is|what's|what was|tell me|read) the (subject|subject line|title|topic) [of (<it>|(the|my) {position} <email> [<from>])]
        - (what is|what's|what was|tell me) the subject of ({sender}'s [{position}] <email>|the [{position}] <email> <from>)
      slots: {part: subject}
  when:
    - (when|what time|what day|on what date) (did|was) (<it>|the {position} <email>|the <email> <from>) (come|arrive|sent|come in|received|get here)
    - (when|what time) did {sender} [last] (email|write to|mail|contact|send (it|that|the <email>) to) me [last]
    - when (was the last time|did I last) (I heard|hear|get an <email>|I got an <email>) from {sender}
    - (when|what time) did I (get|receive) (<it>|the [{position}] <email> <from>)
  next:
    - (go|move|skip|jump) [on|ahead] to the (next|following) [one|<email>]
    - (I'm done with|enough of|I don't care about|skip over|I've heard) <it>
    - (what's|what is|read|give me|let's hear|on to|how about) the (next|following) (one|<email>)
  previous:
    - (go back to|return to|read|what was|let me hear|back up to) the (previous|prior|preceding|earlier) (one|<email>)
    - (go back to|read|what was) the (one|<email>) (before|just before) [that|this|this one]
  read_again:
    - (read|play|go through|let me hear|run through) <it> [to me] (again|once more|one more time|from the top|over)
    - (what does <it> say|(open|read) <it> [up|out|to me]|let's hear <it>)
  go_on:
    - (keep|carry on|continue|go on|resume) (going|reading|with <it>|where you (were|stopped|left off))
  cancel:
    - (never mind|forget|cancel|scratch|drop|ignore) (that|it|about it|what I said|the whole thing|my request)
    - (it doesn't matter|don't worry about it|don't bother|leave it be|I changed my mind)
  inbox:
    - (take me|go|get|bring me|head) back to (the|my) (inbox|main list|start|beginning|top)
  open_folder:
    - (open|go to|show me|switch to|look in|check|what's in) [my|the] {folder} folder
    - (what|which) (folders|mailboxes) (do I have|are there|exist)
