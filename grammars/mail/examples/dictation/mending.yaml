# What callers say while a draft is open. A model of its own tells the message's words from words
# that are meant for ELVIS. It is always fitted to this file in ELVIS's own folder.
standalone: true
dictated: [words]
lists:
  lead_in: ["(oh|okay|actually|wait|no|and|also|um|sorry|hmm|so|right|please)", "(can you|could you|please|let's|just)",
    "(no wait|oh and|oh and|hang on|hold on|actually no|on second thought|one more thing|you know what|ugh|I've got to run|oh wait|yes but|no just|okay now|hmm no|tell you what|sorry no|and also)"]
  tail: [please, thanks, then, for now, for me, actually]
  draft: [it, it, that, this, "(the|this|that|my) (draft|email|message|reply)"]
  who: [<first>, <first>, <first> <last>, my <relation>, <first> and <first>, <address>]
  detail_word: [<weekday>, <weekday>, <clock>, <month>, "(two|three|four|ten|fifty|200|1,500|45,000|forty five thousand|half past six|twelve thirty)", tomorrow, next week, <first>, <word>, <matter>, "the <nth>", morning, afternoon,
    "(this|next) (morning|afternoon|week|<weekday>)", today, "<word> <word>"]
  title: [<matter>, <matter> <matter>, "<word> <matter>", "<matter> (question|update|plans|follow up|for <weekday>)", quick question]
  sign_off: ["(best|thanks|love|cheers|regards|best wishes) [<first>]", <first>]
  salutation: ["(hi|hello|dear|good morning|thanks) <first>", hi there, sorry for the delay]
  when_later: [tomorrow, tomorrow morning, tonight, "(on|next) <weekday>", "at <clock>", "tomorrow at <clock>", in an hour, later]
  line: &lines
    - <body>
    - <body> <first>
    - I think <body>
    - <body> (and|but|so|because) <body>
    - (hi|hello|dear|hey|thanks|sorry) <first> [<body>]
    - (best|regards|best regards|kind regards|cheers|love|thanks again|many thanks|talk soon|all the best|see you then|take care|sincerely) [<first>]
    - (can|could|would|will) you [please] (send|forward|read|check|sign|confirm|add|change|delete|cancel|save|copy|attach|review|share|update|move|print|resend) [me|us] (the|your|my|our) (<matter>|<word>|latest <matter>) [<soon>|when you can|for me]
    - (please|just|do|feel free to|don't forget to|remember to|make sure you|no need to|don't) (send|forward|read|check|sign|confirm|cancel|save|keep|bring|call|book|pay|review|order|finish) [me|us] (the|your|my|our|a) (<matter>|<word>) [<soon>|first|before you come]
    - (I'll|I will|we'll|I can|I'm going to|I have to|I couldn't|I didn't) (send|forward|read|check|sign|finish|review|look at|pay|bring|add|change|cancel|confirm|attach|fix) (it|that|them|the <matter>|yours) (<soon>|to you <soon>|over <soon>|for you|as soon as I can|when I get back|and let you know)
    - let me know (if (that works|you need anything|you have any questions|<weekday> suits you)|what you think|when (you're free|it's ready|you get this)|how it goes)
    - (<weekday>|<clock>|that|next week|tomorrow|either day|the <matter>) [morning|afternoon] (works|is fine|is good|suits me|doesn't work|is better|would be great|is no good) [for (me|us)]
    - (looks|sounds|that looks|that sounds|this is|that's|all) (good|great|fine|perfect|right|wrong) (to me|<first>|thanks for (doing|sending) (it|this)|go ahead (with|and book) (it|the <matter>)|approved|well done)
    - (sorry|apologies) (for the (delay|late reply|confusion|mix up)|I missed (your call|this|the meeting)|about that|to bother you) [<body>]
    - (what|when|where|how|who|why) (do you|did you|should we|shall I|can we|would you|are you|are we) (think|need|want|meet|prefer|bring|mean|suggest|leaving|coming|<word>) [<soon>|about the <matter>]
    - (what time|when|where|how much) (is|does|was) (the|your) (<matter>|<word>) [start|cost|<soon>]
    - (did you|have you|do you) (get|got|see|seen|read|have|receive|need) (my|the|a) (last email|message|<matter>|<word>) [yet]
    - (the|our|my|your) [<word>] (<matter>|<word>) (is|was|will be|comes to|has moved to|starts at|costs|needs|should be) (<clock>|<weekday>|<word>|200 dollars|attached|in the <word>|on its way)
    - (also|and|by the way|P.S.|actually|unfortunately|however|otherwise|if not|in the meantime|as discussed) <body>
    - (FYI|for your information|see below|have a look [at this]|take a look|thought you'd want to see this|any thoughts|can you handle this|over to you|as promised|approved|noted|will do|not this time)
    - (I've|I have|I'm|we've) (copied|attached|added|copying|included|forwarded|asked) (<first>|the <matter>) [on this|here|below|so (he|she) knows]
    - (ask|tell|call|meet|invite|thank) <first> (about|to|for|at) [the] (<matter>|<word>)
    - <word> <word> [<word>] [<word>]
    - (which|what|whose) (<matter>|<word>) [do you mean|is it|was that]
    - what did <first> (say|think|decide)
    - "[the] <matter> [<soon>]"
intents:
  dictate:
    - sentences: *lines
    - sentences: [<line> <line>, <line> and <line>, <question>, <errand>, please <errand>, <line> <soon>]
  send:
    - "[that's (good|fine|it|perfect)|looks good|good|great|perfect|fine|that'll do] (send|ship|fire off|send off|post) <draft> [off|out|now|as is|as it is|on its way]"
    - "[yeah|yes|okay] (that's|it's|we're|looks|all) (good|fine|ready|okay|set) to (go|send)"
    - (you can|go ahead and|okay to|ready to|time to|hit|press|I'm ready to) send [<draft>]
    - (that's (all|it|everything|the whole message)|I'm (done|finished) [dictating|writing]|end of (message|email)|nothing (else|more) [to add]|let it go|get it out|I'm happy with (it|that))
  "no":
    - (hold|hang) on to (it|that|this) [for now|for later]
    - (hold off|wait|hold fire|sit|sleep) on (this|that|it|sending) [one|for now|for a bit]
    - (leave|save|park) (it|that|this one) [there|as it is|where it is] (for now|I'll come back to it|I'll finish it later|and I'll send it later)
    - (save|keep|park|hold|store|leave|stash) <draft> (for (later|now|tomorrow)|as a draft|in [my] drafts|to [my] drafts)
    - (I'll|I will|let me|I want to|I'd like to|we can) (finish|come back to|get back to|continue|do the rest of|work on) (this|this one|this draft|this email|the draft|it) (later|another time|after lunch|in a bit) [save it]
    - "[I'm not sure about (it|this)] (let me|I'll|I want to|I need to) (sleep on|think about|sit on|mull over) (it|this) (first|overnight|before I send it)"
    - (don't|do not) send (<draft>|anything) [yet|just yet|now|right now]
    - (not (yet|now|just yet|ready)|hold off [on (sending|that)]|I'm not ready to send [<draft>]|just save (it|a draft)|save (it|that|this)|put <draft> (aside|in [my] drafts|on hold)) [I'll finish [it] later]
  discard:
    - (discard|scrap|bin|trash|ditch|dump|kill|abandon|get rid of|throw away|throw out|delete) (it|the whole thing|(the|this|that|my) [whole] (draft|email|message|reply))
    - (get rid of|delete|scrap|bin|ditch|trash|drop|lose|cancel) (it|that one|this one|the draft) [altogether|completely|entirely|I'll call (him|her) instead|I changed my mind]
    - (throw|chuck) <draft> (away|out)
    - "[I've changed my mind] (I don't (want|need) to|I'm not going to|let's not|I won't) (reply|answer|write to (him|her)|send anything|bother with <draft>) [after all|at all]"
    - (forget (it|the whole thing|about (it|this email)|the (email|reply))|I don't want to (send|write) <draft> (after all|at all|anymore)|cancel the (whole thing|draft|email|reply)|don't (save|keep) it|don't bother)
  read_back:
    - (read|play|say|repeat) (<draft>|the whole thing|what I (have|wrote|said)|what you've got) (back|again|back to me|to me|out|so far|one more time)
    - (what (does it|did I) say|what (have I|have you|have we) got|what have I written|how does (it|that) (read|sound)|let me hear <draft>) [so far|now|again]
    - (who (is|'s) (it|this|that) (going to|addressed to|for|being sent to)|who am I (sending (it|this)|writing|replying) to|who's (on it|copied|on copy|getting (it|this))|which (address|<first>) is (it|that|this) [going to])
    - (what's|what is|what did you put as) the subject [line]
    - (what|which) (time|day|date|number|amount|name|<word>) did (I (say|put|give|write)|you (put|write [down]|hear))
    - (did you (get|catch) (all (that|of that)|the (last bit|part about the <matter>))|how did I (start|end|put) it|what's the (first|last) (line|sentence))
    - (is|was) the (<matter>|file|PDF|attachment) [still] (attached|included|on there|going with it)
    - (is|did you (keep|include)) the attachment [included|still there|on there|going too]
  start_over:
    - (start|begin) (over|again|from scratch|from the beginning|afresh)
    - (let me|I want to|I'll) (redo|rephrase|reword|rewrite|dictate|say) (it|that) [again|differently]
    - (clear|wipe|erase) (it|the (text|body)|all (that|of it)|everything) [and start (over|again)]
  scratch:
    - (scratch|strike|undo|take back|ignore|forget) (that last (bit|part|change)|what I just (said|added)|the last thing [I said])
    - (that wasn't (part of|meant for) the (message|email)|I didn't mean to (say|add) that|don't (write|include|put) that [in|down]|take that [last (bit|part)] out|leave that out)
    - (I (preferred|liked) (the (old|first|other|earlier) (one|version|wording)|it (before|the other way))|(leave|keep) it (as|how|the way) it was [before]|that (made it|is) worse|that's not what I (meant|wanted|asked for))
  delete_last:
    - slots: {unit: sentence}
      sentences: ["(delete|remove|drop|cut|lose|take out|get rid of|take off) (the|that) (last|final) (sentence|line|bit|part)",
        "[you've got that twice|that's wrong|that's doubled] (take|cut|leave) (the|that) last (sentence|line) (out|off)"]
  subject:
    - (change|set|make|switch|update) the (subject|subject line|title) [to|to say|to be] {title:words}
    - (the subject [line] should (be|say|read)|for the subject [line] (put|use|say)|call it|title it|give it the subject|add a subject|with the subject|subject line) {title:words}
    - (put|use) {title:words} (as|for|in) the subject [line]
  address:
    - slots: {field: cc}
      sentences:
        - (copy|cc|copy in|loop in|also copy|also cc) {who:words} [too|as well|on (it|this|that)|in]
        - (add|put|include) {who:words} (on|in|to|as) [the|a] (cc|copy|cc line)
        - (make sure|I want|can I have|get) {who:words} (is copied|is on copy|is cc'd|copied|on copy|gets a copy) [in|too]
        - (loop {who:words} in|{who:words} should (be (copied|cc'd)|get a copy)|send {who:words} a copy|keep {who:words} in the loop)
    - slots: {field: bcc}
      sentences:
        - (bcc|blind copy|also bcc|blind cc) {who:words} [too|as well|on (it|this|that)]
        - (add|put) {who:words} (on|in|to|as) [the|a] (bcc|blind copy)
    - slots: {field: to}
      sentences:
        - (add|include) {who:words} (too|as well|as a recipient|to (it|this|the (email|recipients))|on (it|this))
        - (send (it|this)|it should go) to {who:words} (too|as well)
    - slots: {field: instead}
      sentences:
        - (send (it|this|that)|address it|it should go|it's meant to go|make it go) to {who:words} (instead|not <first>|rather than <first>)
        - (wrong (person|<first>|recipient) [I meant|it's for|send it to]|not <first> (that's|it's) [meant] for|that's the wrong (person|<first>) I (meant|want)|it's (for|meant for)|it's supposed to go to|change the recipient to) {who:words}
        - (I'm (replying|writing) to|you've got|you picked|it's going to) the wrong (person|<first>|one) (I (wanted|meant)|it should (be|go to)|it's for) {who:words}
    - slots: {field: all}
      sentences: ["(make (it|that) [a]|change (it|that) to [a]|switch to|it should be [a]) reply [to] all", "(send it to|copy|include) (everyone|everybody) [on the (thread|email)|else]"]
  delete:
    - (take|leave) {who:old} (off|out) [of] [it|this|the (cc|email|copy|recipients|list)]
    - (remove|drop|don't (copy|include|cc|send it to)) {who:old} [from (it|the (cc|email|recipients))]
    - (remove|delete|cut|drop|take out|get rid of|lose|skip|leave out|we don't need) the (word|words|(bit|part|sentence|line) about [the]) ({word:old}|{matter:old})
  append:
    - (add|also add|add that|also say|say also|and say|also mention|mention that|put in|tack on|append|also put|add a line saying|add a sentence saying|add at the end|at the end (add|say|put)) {line:words}
    - (add|add that|also say|also say that|mention that|say that|also tell (him|her)) {line:words}
    - (add|also add|and add|add that) {body:words} [at the end|to (it|that|the end)]
    - "[also] (tell (him|her|them) [that]|let (him|her|them) know [that]) {body:words}"
    - "[also] ask (him|her|them) ({wondering:words}|to {errand:words})"
    - (add a note [saying]|with a note saying|add a message saying|put a note on it saying|include a note that says) {line:words}
    - (sign it|sign off with|end [it] with|finish with|close with|sign it off) {sign_off:words}
  prepend:
    - (start|begin|open) <draft> (with|by saying) ({salutation:words}|{body:words})
    - (start [it] with|begin with|open with|at the (start|beginning|top) (add|say|put)) {salutation:words}
    - (put|add) a (line|sentence|note) at the (top|start|beginning) (saying|that says) {body:words}
    - (add|put|say) {salutation:words} (at the (start|beginning|top)|first)
  rewrite:
    - (say|put|write|just put) {body:words} instead
    - (just say|instead say|say instead|make it say|change (it|the (text|message|body)) to say|replace (it|that|everything|the text) with|it should [just] (say|read)|scratch that [and|just] say) {body:words}
  change:
    - (make (that|it)|I meant|I mean|change (that|it) to|that should (be|say)|it should be|let's say|better make it|sorry I meant) {detail_word:new} [instead]
    - "[it's|it should (be|say)|I meant|I said|make (it|that)|say|put] {detail_word:new} (not|instead of|rather than) {detail_word:old}"
    - (not {detail_word:old} [but|I meant|make it|it's]|instead of {detail_word:old} (say|put|make it)) {detail_word:new}
    - (change|switch|swap|turn|fix|correct) [the] {detail_word:old} (to|for|into) {detail_word:new}
    - (change|switch|make) the (day|time|date|amount|number|<matter>) [to] {detail_word:new}
    - (the (day|time|date|amount|number) (is|'s) wrong|wrong (day|time|date|number)|you (misheard|got the (day|time|number) wrong)) (it's|it should be|I said|make it) {detail_word:new}
  unable:
    - slots: {wish: later}
      sentences:
        - (send|schedule) <draft> [for] <when_later> [instead]
        - (wait (until|till)|hold it until|delay it until|don't send it until|have it go out) <when_later>
    - slots: {wish: manner}
      sentences:
        - (attach|add an attachment with|include as an attachment) (the|my|a|that) (<matter>|file|photo|PDF|spreadsheet|document) [to (it|this)]
        - ((mark|flag|send) <draft> [as] (urgent|high priority|important|confidential)|(ask for|request|add) a read receipt|(remove|drop|leave off|take off) the attachment|send it (as an attachment|without the attachment)|add an attachment)
    - slots: {wish: style}
      sentences:
        - make (it|that|this) [sound] [a bit|a little] (more (polite|formal|friendly|professional|casual)|shorter|nicer|friendlier|less (rude|blunt|formal))
        - (fix|check|clean up|polish|tidy up) the (grammar|spelling|wording|tone)
        - (translate (it|that) (to|into) (French|Spanish)|write something (nice|polite) [for me]|you write it)
  stop:
    - (hold on|hang on|wait|give me|just) (a|one) (sec|second|minute|moment) [let me think|I'm thinking]
    - (let me think [about (it|that|this)|for a (second|moment)]|I'm thinking|bear with me)
  help:
    - (what can I (say|do) [here|now]|how do I (send|change|fix|save|edit|correct) (it|this|that|a word)|what are my options)
  elsewhere:
    - (read|read me|open|play|show me|find|go to|go back to|pull up) (<first>'s [last|latest] <email>|the [<position>] (<email>|one) (from <sender>|about the <matter>)|my [new|unread] <emails>|the original [<email>]|the next (one|<email>))
    - (do I have|is there|are there|did I get|check for|any) [any] (new <emails>|anything new|<emails> from <sender>|drafts|anything from <sender>|unread <emails>)
    - (what|which|how many) (drafts|folders|<emails>|unread <emails>|new <emails>) (do I have|are there|have I got)
    - (archive|flag|star) (it|that|this one)
    - (archive|flag|star|delete) (the original|(his|her|<first>'s) <email>|the (<email>|one) from <sender>|[all] the (newsletters|notifications)|everything from <organisation>)
    - (what was (his|her|<first>'s) (<email>|question) [again]|what's <first>'s (email address|phone number)|who sent the original)
    - (when|what time|where) is my (flight|appointment|train|interview|hotel)
    - (list my drafts|what's new|what's important|what else is in my inbox|back to (my|the) inbox|next (email|message)|summarize my inbox|search my mail for <matter>|unsubscribe [me] from <organisation>|check my (mail|inbox))
    - (write|send|start) (a new|another|a separate|an) <email> to <first> [(saying|that) <body>]
    - (email|message|write to|now email|now write to) <sender> (that|saying|to say|and say) <body>
    - (did|has) <sender> (write|written|email|emailed|reply|replied|send anything|get back to me) [yet|today]
    - (forward (it|this|that|the original|<first>'s <email>) to <first>|(accept|decline) the (invite|invitation))
