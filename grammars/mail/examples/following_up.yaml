# What callers say with a message, a thread or an answer in front of them.
lists:
  thread: ["(this|that|the) [whole|entire|full|email] (thread|conversation|chain|exchange|discussion|back and forth)"]
  document: [attachment, attachment, attached file, file, document, PDF, spreadsheet, Word document, doc, attached <matter>, slides]
  gathering: [meeting, meeting, invite, invitation, calendar invite, event, meeting request]
  an_invitation: ["(the|this|that) <gathering>", it, "{sender}'s <gathering>", "the {matter:subject} (meeting|invite|invitation)", "the <gathering> from {sender}"]
  with_note: ["(and say|saying|and tell (him|her|them)|with a note saying|and let (him|her|them) know|and add) {body}"]
  my_draft: ["(my|the|that) (draft|unfinished (<email>|reply)|unsent (<email>|reply)|saved draft|half written <email>)", "(the|that) (<email>|reply|draft) I (was writing|started|saved|was working on|didn't finish|left) [earlier|before|this morning]"]
  draft_named: [<my_draft>, "<my_draft> (to|for) {sender:person}", "(my|the) {first:person} draft", "(my|the) draft about {subject:topic}"]
  manner: [as an attachment, as an attachment, as a PDF, without the attachment, without attachments, with high priority, as urgent,
    with a read receipt, encrypted, "and attach the (<matter>|file|photo|PDF)", "with the (<matter>|file|spreadsheet) attached"]
  helper: [<first>, <first>, <first> <last>, my <relation>, <trade>]
  instead_of: [not, not, but not, and not]
  affair_of_mine: [<matter>, <matter>, "<word> <matter>", "(dentist|doctor's|vet|car|hair) appointment", "(party|wedding|dinner|game|recital|offsite|review|kickoff|inspection|field trip)"]
intents:
  who:
    - sentences:
        - who else (was|is) (on|copied on|included in|cc'd on|in) (<it>|<thread>)
        - who else (got|received|was sent) <it>
        - (who (was|is) <it> (sent|addressed) to|who did <it> go to|who (was|is|else was|else is) (copied|cc'd|on copy|on cc) [in|on <it>]|who's (on|in) (<thread>|the cc|copy))
        - (was|is) (anyone|anybody) [else] (copied|cc'd|on it|included) [in|on <it>]
        - (was <it> (just|only) [sent] to me|was I (cc'd|copied|the only (one|recipient))|did <it> go to (anyone else|everyone|the whole team)|who are the [other] recipients|who else (is|was) invited)
      slots: {part: recipients}
    - (who's|who is|who was) (organizing|organising|hosting|running) (it|that|this|the <gathering>)
    - (sorry|wait|remind me) who (was|is) (that|this|it) [from] [again]
    - (who's the organizer|who invited me|who sent (that|the) (invite|invitation)|which <first> is (that|this))
  when:
    - (when|what time|what day) did (<it>|{they:sender}) (come in|come through|land|get sent|send (it|that)|write (it|that))
    - (how long ago (was <it> [sent]|did <it> (come|arrive))|was <it> [sent] (today|yesterday|recent)|how recent is <it>)
  ask:
    - (when|what time|what day|where|how much|how long) (is|does|will) (it|that|the <gathering>) (start|begin|end|finish|cost|last|happen|take place|leave|land|expire|arrive by)
    - (when|what time|what day|where|which room|what room) (is|'s) (it|that) [due|happening|being held|taking place|scheduled for|exactly|again|going to be]
    - (how much (is it|was it|is that|do they want|do I owe them|does (he|she) want)|by when|when (do|does) (they|he|she) (need|want) it [by]|when do I (have|need) to (pay|reply|answer) [by])
    - (what's|what is|what was|is there|did (it|he|she|they) (give|mention)) (the|a) (deadline|due date|amount|total|location|dial in|meeting link|reference number|price|venue|agenda) [on (it|that)|again|in there]
    - (does|did) (it|he|she|they) say (when|where|why|how much|what time|who|which <word>) [it is|to <word>]
    - (when|where|what time) (is|was) (my|our) {affair_of_mine:subject}
    - (what|which) (time|day|date|amount|price|number|place) did ({sender}|{they:sender}) (suggest|propose|quote|say|give|ask for)
    - (what's|what is|how much is|what was) the (total|amount|price|fee|deadline|<word>) (in|on) the <document>
    - does the <document> (say|mention) (anything about|when|how much) {subject}
  gist:
    - (summarize|summarise|sum up|give me (the gist|a summary|the short version|the highlights|the main points) of|boil down) (<it>|<one_named>)
    - (just|just give me|give me|I only need|what's|what are) the (gist|short version|highlights|bottom line|key points|main point|upshot|TLDR|important part)
    - (what (do|does) (they|he|she) (want|need) [from me]|what (is he|is she|are they) asking [for|me to do]|what do I need to do [about <it>]|in a nutshell|long story short)
    - (<it> is|that's) too long [just] (summarize|sum) it [up]
  length:
    - (is <it> a long one|how much (more|longer) is there|how big is <it>|is there much more)
  read_again:
    - (go ahead and|yes|yeah|okay|sure) (read|play|open) <it> [out|to me|for me]
    - (let me hear <it>|let's have <it>|what did (he|she|they) (say|write)|what's <it> say|read me the (actual|original) <email>|tell me what <it> says|I'll hear <it>)
  read_thread:
    - (read|read me|play|go through|walk me through|take me through|catch me up on|let me hear|open|show me|give me|summarize) <thread> [<about> {subject}|with {sender}]
    - (read|open|play|catch me up on|go through|walk me through|summarize) the [whole] {matter:subject} (thread|conversation|chain|discussion)
    - (what's|what is|read|read me|give me) the (rest of|latest in|context of) <thread>
    - (what else is in|how many <emails> are in|did anyone [else] (reply|respond) (to|in|on)) <thread>
    - (did anyone [else] (reply|respond) to <it>|are there any (replies|responses) [to <it>]|read [me] the replies|is <it> part of a (thread|conversation)|what did (the others|everyone else) say)
    - sentences:
        - (read|read me|play|go through|start|take me through) <thread> (from the (start|beginning|top|first <email>)|in order|oldest first)
        - (read|what were|go back to|let me hear) the (earlier|older|previous|other) (<emails>|replies) in <thread>
        - (what (came|was said) before (that|this)|how did <thread> (start|begin)|what's the (history|background|context) [on <it>|here]|what (is|was) (he|she|that|this) (replying|a reply|responding) to)
      slots: {from_start: true}
  read_attachment:
    - (read|read me|read out|open|open up|play|go through|let me hear|tell me what's in|what's in|what is in|summarize|show me) (the|that|its|his|her) <document> [to me|{they:sender} (sent|attached)]
    - (read|open|what's in) (the <document> (from|in) ({sender}'s <email>|{sender})|{sender}'s (attachment|PDF|spreadsheet)|the <document> {sender} (sent|attached))
    - what does (the|that) <document> say
    - sentences:
        - (is there|was there|does <it> have|did <it> (have|come with)|has <it> got) (an attachment|any attachments|anything attached|a file [attached]) [to <it>|on <it>]
        - (did (he|she|they) (attach|include) (anything|a file|something)|what did (he|she|they) attach|is anything attached|what (files are|kind of file is) (attached|it)|what's the (attachment|file) [called]|how many attachments [are there|does <it> have])
      slots: {names: true}
  spell:
    - (spell|spell out) (that|it|that one) [out] [for me|slowly|again|letter by letter]
    - (repeat|say|read|give me) (that|it) [again|back] (one (character|letter|digit) at a time|(letter|digit|character) by (letter|digit|character))
    - (how do you spell|how is|give me) (that|it) (spelled|letter by letter|one letter at a time)
    - sentences: ["(spell|spell out|repeat|say|give me|read me) (the|that) [phone|tracking|account|order] number (again|slowly|digit by digit|one digit at a time)"]
      slots: {part: number}
    - sentences: ["(spell|spell out|repeat|say|read me) (the|that) [confirmation|booking] (code|reference|password) (again|slowly|letter by letter|for me)"]
      slots: {part: code}
  rsvp:
    - slots: {answer: accept}
      sentences:
        - (accept|say yes to|RSVP yes to|go ahead and accept|confirm I'm going to) <an_invitation> [<with_note>]
        - "[sure|yes|okay|yeah] (I'll be there|I can be there|I'll come|I'm in)"
        - (I'll be there|I'll go|I'll attend|I can (make it|attend|go|do that time)|count me in|I'm going|put me down as (going|attending|a yes)|mark me as (going|attending)|RSVP that I'm (going|coming)) [accept it]
        - (that time works|that works for me|yes I'm free|fine) (accept [it]|say yes)
        - (change|switch) (that|my (answer|RSVP|response)) to (accept|accepted|yes|attending)
    - slots: {answer: decline}
      sentences:
        - (decline|turn down|say no to|RSVP no to|reject|pass on|send my (regrets|apologies) for) <an_invitation> [<with_note>]
        - I (can't|cannot|won't|won't be able to|am not able to|am not going to) (attend|make it|go|be there|come|make (that|the) (meeting|time|one)|accept <an_invitation>) [decline [it]]
        - (count me out|I'm not going|send my regrets|put me down as (a no|not going)|turn it down|mark me as not (going|attending)|(I'm busy then|I have a conflict|that doesn't work) (decline [it]|say no))
        - decline <with_note>
        - (change|switch) (that|my (answer|RSVP|response)) to (decline|declined|no)
    - slots: {answer: maybe}
      sentences:
        - (tentatively accept|say maybe to|RSVP (maybe|tentative) to) <an_invitation> [<with_note>]
        - (mark (me|it) [as|down as] (tentative|maybe)|I might (go|attend|make it|be able to come)|pencil me in|I'm not sure I can make it say maybe)
  unsubscribe:
    - (unsubscribe [me]|opt me out|take me off|get me off|remove me|cancel my subscription) (from|of|to) (the {firm:sender} (list|newsletter|<emails>|mailing list)|{firm:sender}|{firm:sender}'s list)
    - (unsubscribe [me]|opt me out|take me off|get me off) [from] (this|that|these|those|their) [one|list|mailing list|newsletter|<emails>|thing]
    - I (don't|no longer|never) want (to (get|receive|see) (these|those|this newsletter)|these [<emails>]|any more of these) (anymore|any more|again|in future)
    - (make (these|them|it) stop|stop sending me (these|this)|no more of these|how do I stop getting these|I never signed up for this|I'm (sick|tired) of (these|getting these))
    - (stop|I don't want [any more]|no more|I want to stop getting) (the {firm:sender} (<emails>|newsletter|newsletters) [coming]|<emails> from {firm:sender} (coming|anymore|in future))
  list_drafts:
    - (do I have|are there|have I got|did I leave|is there) (any|a) [saved|unsent|unfinished] (drafts|draft) [waiting|saved|left]
    - (what's in|check|show me|go through|read me|what about) my drafts
    - (do I have|is there|did I leave) (anything|any <emails>) (unsent|unfinished|half written|I haven't sent|in [my] drafts)
  open_draft:
    - (open|reopen|finish|continue|resume|go back to|get back to|pick up|pull up|bring up|read me|let's finish|carry on with|where's|edit|send) <draft_named>
    - (finish|finish writing|continue writing|go back to writing|carry on with|get back to) (my|the|that) (<email>|reply|note) to {sender:person}
  discard_draft:
    - (delete|discard|scrap|get rid of|throw away|bin|trash) <draft_named>
  undo:
    - (oops|whoops|oh no|no wait|sorry|hang on) (I didn't mean (that|to|to do that)|wrong (one|<email>)|that was the wrong one|not that one|undo [that]|put it back|bring (it|that) back|I (still need|wanted to keep) (it|that))
    - (bring|get|put|move) (those|them|them all|that one|those <emails>|the one I just (deleted|archived)) back [again|where they were]
    - (I shouldn't have (deleted|archived|moved|done|sent) (it|that|those)|I (deleted|archived|sent) (it|that|the wrong one) by (mistake|accident)|I want (it|that|those) back|unarchive (it|that|them)|change (it|that) back)
    - (I (need|want)|bring|get|put|give me) (those|the|my) <firm> (ones|<emails>) back
    - (stop|cancel|recall|unsend|pull back|call back|hold) (that|the|my) (<email>|reply|forward|send)
    - (I sent (it|that) to the wrong (person|address)|wrong (person|recipient|address)|don't let (it|that) go [out]|stop it (going|from sending))
  next:
    - (okay|fine|right|got it|boring|not now|nothing to do there|leave that|that can wait|I'll do that later) (next|next one|what's next|move on|moving on|skip it)
    - (moving on|on to the next|next up|what's after (that|this)|and the next one|and after that|what else (is there|have you got|have I got)|give me another|keep them coming|leave (it|that) for (now|later))
  previous:
    - (go back|back up|back) (one|an <email>|to the (last one|one before|one you just read|<email> before this))
  inbox:
    - (back to|return to|show me|go back to) (all my <emails>|everything|the (full|whole|main) (list|inbox)|my normal inbox)
    - (clear|drop|forget|get out of|leave|exit) (the|this|that) (search|filter|folder|list)
  open_folder:
    - (go to|go into|open|open up|switch to|take me to|look in|what's in|show me|check|let's see|is there anything in) (my|the) {usual_folder:folder} [folder]
    - (tell me|name|read me|show me|give me) (my|the|all my) folders
  triage:
    - (what|anything|is there anything|what's there) [that] (I (need|have) to|I should|I must|do I (need|have) to) (deal with|act on|take care of|worry about|know about|handle|do) [today|first|right away|this morning]
    - (anything|is there anything|what's|what is) [that's] (time sensitive|on fire|critical|high priority|a priority|worth (reading|my time)|that can't wait|with a deadline|due soon|needing my attention)
    - (give me|tell me|start with|just|read me) the (important|urgent|top priority|most pressing) (stuff|ones|things|<emails>) [first]
    - (where should I start|what should I (tackle|start with)|what are my priorities|are any of (them|those) (important|urgent))
  contact:
    - (what's|what is|give me|do I have|do you have|did (he|she) leave) (his|her|their|a) (phone number|number|cell|mobile|email address)
    - (what's|what is|give me|find|I need) ({trade:person}'s (phone number|number|email)|the (phone number|number) (for|of) {trade:person})
  add_contact:
    - (save|add|remember|keep) (him|her|this person|this sender|that address) [as a contact|for next time]
  compose:
    - (email|write to|<send> <an_email> to) {helper:recipient} {when_later:later} (saying|that|to say|and say|and tell (him|her)) {body}
    - (schedule|queue|queue up) <an_email> to {helper:recipient} for {when_later:later} [<saying>]
    - (email|write to|<send> <an_email> to) {first:recipient} {instead_of:_but} {first:recipient} [(saying|that|and say) {body}]
    - (email|write to|<send> <an_email> to) {helper:recipient} {manner} [(saying|and say) {body}]
    - (drop|shoot|send|fire off|ping|write) {helper:recipient} (a line|a [quick] note|a quick (<email>|one)) [<content>]
    - (let {helper:recipient} know|tell {helper:recipient}|message {helper:recipient} [that|saying]|remind {helper:recipient} that) {body}
    - (ask|check with) {helper:recipient} {wondering:body}
    - (new <email>|start a (new|fresh) (one|<email>)|write a new one|separate <email>) (to|for) {helper:recipient} [<content>]
  reply:
    - <answer> {when_later:later} (saying|that|to say|and say) {body}
    - (reply|respond|answer|write back) (just|only) to ({sender}|him|her|the sender) [{instead_of:_but} {first:recipient}] [<saying>]
    - (say|just say|answer|reply|write back|respond with|send back|just reply) {body}
    - (send (him|her|them) a quick|shoot back a|send a quick) {brief:body}
    - (I should|I'd better|I need to|let me|let's) (answer|reply to|get back to|respond to) (<it>|him|her|<one_named>)
    - (reply to|answer|respond to) <one_named> [(saying|and say|with) {body}]
  reply_all:
    - (reply|respond) [to] (all|everyone|everybody) {but:_but} {first:recipient} [(saying|and say) {body}]
    - (tell|let) (everyone|everybody|them all|the group) [on (<it>|<thread>)] [know] [that] {body}
    - (reply all|reply to all|reply to <thread>|answer everyone) [<copying>] (<saying>|with {body})
  forward:
    - (forward|send|pass) (<it>|<one_named>) [on|along|over] to {helper:recipient} [<saying>]
    - forward <one_named> to {helper:recipient} [(with a note [saying]|and say|with the message|and add) {body}]
    - (forward|send) <it> to {helper:recipient} ({manner}|{when_later:later}) [(saying|and say) {body}]
    - forward <it> {manner} to {helper:recipient}
    - (send|pass|shoot) (this|that|it) (over|on|along) to {helper:recipient} (and ask (him|her) {wondering:body}|with a note saying {body})
    - (forward|send) <it> to {first:recipient} {instead_of:_but} {first:recipient}
    - (forward|send) (<it>|the <document>|<thread>) to {helper:recipient} (with a note [saying]|with the message|and add|and just say|and ask (him|her) to|with) {body}
    - ({helper:recipient} (should|needs to) see <it>|(loop|bring) {first:recipient} in [on <it>]|send {first:recipient} a copy [of <it>]) [forward it]
  other:
    - slots: {mood: thanks}
      sentences:
        - (thanks|thank you|cheers|ta) [a lot|so much|very much|for that]
        - "[okay|oh|ah] (great|cool|nice|lovely|perfect|brilliant|excellent|awesome|got it|good) (thanks|thank you)"
        - "[okay|oh|ah] (good to know|that helps|that's helpful|noted|makes sense|I see|that's what I needed|that's interesting|interesting)"
    - slots: {mood: question}
      sentences:
        - (did I|have I|did you) [already|just] (accept|accepted|decline|declined|answer|answered|RSVP to) (the|that|this) (invitation|invite)
        - (did I|have I|did you|am I) [already] (unsubscribe|unsubscribed) [from (it|that|them)]
        - (what did you just (do|delete|archive|move)|what did I just (do|delete|archive)|did that work)
    - (snooze|postpone|defer|mute|pin|print|translate|download|label|tag) (<it>|<thread>|the <document>) [until <when_later>|for (a week|later|an hour)]
    - remind me (about|of|to answer|to look at) <it> <when_later>
    - (add|put|save) (<it>|the <gathering>) (to|on|in) my (calendar|diary|to do list|tasks|drive|desktop)
    - (am I free (then|at that time)|does (it|that) (clash|conflict) with anything|(propose|suggest) (a new|another|a different) time|(click|open|follow) (the|that) link|pay (it|that|the bill) [now])
    - ((empty|purge) (the|my) (trash|bin|spam)|(create|make|add|rename|delete) (a|a new|the) folder [called <word>|for <matter>]|block (him|her|them|this address|{firm})|always (move|delete|archive) <emails> from {firm})
