# Requests as they come in the middle of a call: loose, short, and leaning on what went before.
alike:
  - [count, read, summarize, search, ask, who, when, read_thread, read_again]
  - [compose, reply, reply_all]
lists:
  # Said before a request, and asking for nothing.
  preamble:
    - (sounds|looks|that sounds|that looks|that's|it's|this is|this one's|that one's) (good|fine|great|boring|important|useless|interesting|done|sorted|old news|annoying|urgent|<word>)
    - (not interested|no idea|good point|fair enough|makes sense|got it|right then|okay good|ugh|oh dear|oh good|phew|nice|great|cool|perfect|yikes|whatever)
    - (you know what|on second thought|come to think of it|while I remember|before I forget|that reminds me|one last thing|first things first|never mind that|change of plan|tell you what|in that case|next thing|by the way|anyway)
    - (I've|I have|I) [already] (dealt with|paid|seen|handled|done|know about|don't need|don't care about) (that|this|that one) [already]
    - (I'm|I am) [actually] (out|away|busy|free|travelling|off|booked) (that day|then|that week|on <weekday>)
  skipping: [skip, ignore, leave out, never mind, forget, without]
  asked: [invited]
  joint: [and, and just, just]
intents:
  read:
    - (what's|what is) (at the top|first|up first|the first thing|the most recent thing|the newest thing|the oldest thing) [in (there|my <inbox>)]
    - (let's|can we) (go through|run through|start on|work through|do) (my <inbox>|the {status} <stuff>|{period:day}'s <emails>) [one by one|one at a time]
    - (read|go through|take me through) (them|those|these) (one by one|one at a time|in order|all for me)
    - (take me to|go to|go back to|back to|return to|find me|get me|I need|where's|where is) {sender}'s [{position}] (<email>|one|note|reply)
    - (what about|how about|and|now|now do|next do|let's do) ({sender}'s [one|<email>]|the {matter:subject} (one|<email>)|the one from {sender})
    - (the|that) (other|older|earlier) (one|<email>) from ({sender}|{them:sender})
    - what's {sender} (on about|after|asking|writing about|got to say|been saying)
    - what (was|is) (that|the) {matter:subject} (<email>|one|thing) [all] about
    - (catch me up|fill me in|bring me up to speed|update me|where are we|where do things stand|what's happening|what's going on) (on|with) the {matter:subject}
    - (catch me up|fill me in|bring me up to speed|where are we) on {subject}
    - "{skipping:_but} the ({bulk:kind}|{bulky:kind} <stuff>) {joint:_then} (read [me]|give me|play) (the rest|what's left|what's {status}|my {status} <emails>)"
  count:
    - (anything|something|any <emails>|any word) {brand_new:status} from ({sender}|{trade:sender}|{them:sender}) [{day}]
    - (did|has) (anyone|anybody|someone) (from|at) {firm:sender} (write|written|email|emailed|get in touch|reply|replied) [me] [{day}|yet]
    - (is there|was there|do I have) (another|a second|more than one) [one|<email>] from ({sender}|{them:sender})
    - (has|did) {sender} (said|say|written|mention|mentioned) anything (about|on) {subject}
    - (has|did) ({sender}|{they:sender}) (got back to me|come back to me|followed up|follow up|chase me|chime in|weigh in|answered me) [yet|(about|on) {subject}]
    - how many [<emails>] (are|is that|do I have) (still|left) {status}
    - how many {status} (are left|now|ones now|do I still have|have I still got|are we down to)
    - (how many|what) (are we|am I) down to [now]
    - (tell me|let me know|see|check) if {sender} (wrote|emailed|replied|sent anything|got back to me) [{day}]
    - (anything|any|any <emails>|is anything) {starred:status}
    - how (much|many) {rubbish:kind} (have I got|do I have|is there|are there)
    - (check|look) again [for {brand_new:status} <emails>]
  summarize:
    - what's (waiting|there|come) [for me] [{day}]
    - (how's|how is|how does) (the|my) <inbox> [look|looking] [{day}]
    - (I want to|let's|help me|time to) (clean up|tidy up|clear out|sort out|get on top of) (a bit|my <inbox>|the <inbox>)
    - (what did I miss|what's come in|what came through|what's arrived|what landed|what have I missed|what's happened) {day}
    - (give me|I want|I need|let's have|can I get) (a|the) (quick|brief|short) (rundown|overview|summary|run through|recap|look) [of ({period:day}'s <emails>|my <inbox>|what's there|the {status} <stuff>)]
    - "{skipping:_but} the ({bulk:kind}|{bulky:kind} <stuff>) {joint:_then} tell me (what's {status}|what's left|what I've got|what came in)"
    - (list|tell me|what are|name) (them|those|those ones|the ones you found) [again|for me|quickly]
    - slots: {by: sender}
      sentences:
        - (who|which senders|which companies) (is|are|keeps) (clogging|filling|flooding|cluttering) [up] my <inbox>
        - (who's|who is|who has) (been in touch|been emailing me|sending me the most|the biggest sender|written to me) [lately|{day}]
        - (who are they|who are those|who's it all|who is all that|who are the {status} ones) from
  triage:
    - what (needs doing|needs to be done|needs dealing with|is outstanding|is on my plate|do I have to get done) [today]
    - (anything|is there anything|is there something|what) [that] I (should|need to|ought to) (be worried about|be aware of|see|look at right away|jump on|not miss)
    - (do I have|are there|any|what are my) [any] (deadlines|action items|things due|things to do) [coming up|{day}]
    - (what's|which is|which one's) the most (important|urgent|pressing) [one|thing|<email>]
    - slots: {need: answer}
      sentences:
        - (does|is) (anyone|anybody) (need|want|expecting|waiting for) (something|anything|a reply|an answer|a response) [from me]
        - (who do I owe (a reply|an answer|an <email>)|what (haven't I|have I not) (replied to|answered)|(which ones|what|anything that) [still] (need|needs) (a reply|a response|answering))
  ask:
    - (what's|what is) (the|my) (door|gate|wifi|locker|passport|policy|account|membership) (code|number|password) [for the (office|<word>)]
    - (and|and what's|what about|how about|and what about) the (<fact>|reservation number|seat|gate|address|price|total|deadline|amount|location|return flight|check out time)
    - (and|so) (when|where|what time|how much|which day) (is|was) (that|it)
    - (what|which) (hotel|restaurant|flight|plan|<word>) did (I|we) (book|choose|pick|order)
    - (what|which) (<word>|temperature|size|colour) (was|is) it
    - (which|what) (room|gate|seat|terminal|day|time|address|building|floor) [is (it|that)|am I in|again]
    - (what|which) (date|time|day|option|price) did (they|we|everyone) (settle on|agree on|decide on|pick|go with)
    - what (did|was) (they decide|we agree|decided|the (decision|outcome|verdict|conclusion)) [in the end|(on|about) {subject}]
    - (when|by when|how soon) do I (have|need) to (let them know|get back to (him|her|them)|decide|sign|respond|send it|renew|RSVP) [by]
    - (how much|what) did ({trade:sender}|{sender}) (quote|charge|ask for|say it would cost) [me] [for {subject}]
  gist:
    - what (does|do) <they> (want|need) from me
    - (what's|what is|what was) (<it>|that one) [all] about (basically|roughly|in short|in a sentence)
    - (can I get|give me|just|I'll take) (a|the) (quick|short|one line) (summary|version) of (it|that|this one)
    - (is there anything|do) I (need|have) to do (anything|something) (about|with|for) <it>
    - (cut to the chase|get to the point|skip the details|what's the ask|what's the takeaway|sum (that|this) one up|paraphrase (it|that))
  read_attachment:
    - (open|read|let's hear|go ahead and (open|read)|can I hear) (the|that) (attached one|file|PDF|attachment|doc) [then|too|now|as well]
    - slots: {names: true}
      sentences: ["(is|was) (there|something|anything) [something|anything] attached [to <it>|here]"]
  slower:
    - (say|read|repeat) (that|it) [again] [but] [a (bit|little)] (slower|more slowly|slowly)
  delete:
    - ({firm:sender}|the {firm:sender} <stuff>|{these:scope}) can [all] go [too|as well]
    - (delete|trash|bin|get rid of) (everything|anything|all|whatever) [else] {they_have:sender} [ever] sent [me]
    - (delete|trash|get rid of) [(it|this|this one) and] (all the others|the rest|all the other ones|the other <emails>) from ({them:sender}|{firm:sender})
    - (I don't need|I don't want|I'm done with|no need to keep|I never read) (the {firm:sender} <stuff>|<one_named>) [get rid of (it|them)|delete (it|them)]
    - (delete|remove|trash) (the|that) (one|<email>) (about|that says|that mentions|saying) {subject}
    - (clean|clear) (up|out) (<many_named>|the junk from {firm:sender})
    - (bin|trash|toss|chuck|delete|junk|lose|zap|axe) (it|that|this one|that one) [too|as well|then]
  archive:
    - (archive|file) (everything|anything|all|whatever) [else] {they_have:sender} sent [me]
    - (I'm done with|done with|that's dealt with|finished with) [<it>] (archive it|file it [away]|put it away)
    - archive (it|that|this one|that one) [too|as well|then]
  flag:
    - (flag|star|mark) (it|that|this one|that one) (for me|to follow up [on]|to come back to|as (a to do|something to follow up|needing attention))
    - (put|stick|add) a (flag|star) (on|to) (it|that|this one|that one)
  mark_unread:
    - (make|set|put) <it> (unread|new|back to unread) again
    - (leave|keep) <it> (showing|marked) as (new|unread)
  open_draft:
    - (let's|can we|I want to|now) (get back|go back|return) to (that|the|my) (<email>|note|reply|draft) (to|for) {sender:person}
    - (where was I with|what happened to|pick up where I left off (with|on)) (that|the|my) (draft|<email> to {sender:person})
    - (send|send off|go ahead and send) (that|the|my) (draft|saved <email>) [(to|for) {sender:person}] [now]
    - (pick up where I left off writing|back to (my|the) draft|finish what I was writing|finish that (<email>|reply))
  list_drafts:
    - (have I got|do I have|is there) (anything|something) (unsent|saved|waiting to be sent|I didn't send)
    - (any|do I have any|are there any) drafts (lying around|sitting there|left over|I forgot about|I haven't sent|still open)
  search:
    - (any|do I have any|are there any|did I get any|have I had any) [new|calendar|meeting|calendar] {summons:having} [waiting|pending|I haven't answered|{day}]
    - (have I been|was I|am I) {asked:having} to (anything|any meetings|something) [{day}]
    - (was there|wasn't there|is there|didn't I get|I remember|I think I got|there was) (something|an <email>|anything) (about|on|regarding) {subject} [<from>|{day}]
    - (where's|where is|dig up|hunt down|track down|I can't find|help me find|do I still have) (that|the|my) {item:subject} [from {sender}|from {period:day}]
    - (look|search|check) in (the|my) archive for {subject}
  compose:
    - (email|mail) {helper:recipient} {question:body}
    - (send|write|compose|start|open|draft|create) (an|a|a new|a blank|a fresh) <email> [for me]
    - (send|email) ({greeting:body}|{brief:body}) to {helper:recipient} [(by|via) <email>]
    - (let|tell) {first:recipient} know [that] {body}
    - (tell|message|email|ping|update) {first:recipient} [that] {body}
    - (thank|congratulate) {first:recipient} (for|on) {subject} [by <email>]
    - (I need|I want|I'd like|I have) to (write|send something|get a message|get word) to {helper:recipient} [<about> {subject}]
  reply:
    - (reply|respond) [to <it>] (and ask|asking) (for|about) [more] {matter:subject}
    - (tell|ask) (him|her|them) ({brief:body}|{wondering:body}|{body})
    - (let's|I'll|I want to|time to) (answer|reply|write back|respond) [to (that|this) one|to (him|her)|now]
    - (answer|reply to|respond to) (that|this) one [(with|saying|and say) {body}]
  contact:
    - (give me|get me|what's|I need) {first:person}'s (cell|mobile|number|phone)
    - does {first:person} have (a|an|another) (work|home|second) (email|number|address) [listed|saved|on file]
  previous:
    - (what was|read|go back to|back to) the (last one|one before|one you just read) again
  goodbye:
    - (that's (it|all|enough)|I'm (done|finished|good|all set)|we're (done|good)|that'll do|nothing more) [for (now|today|the day)] [thanks] (bye|goodbye|see you|talk later)
    - (okay|right|great) (I'm off|I have to go|gotta go|time to go|let's stop there|let's call it a day|sign me out)
  other:
    - (is|was) (anyone|anybody|someone) (at the door|home|there|calling|in the <word>)
    - (add|subtract|multiply) (ten|five|200) (and|to|by) (fifteen|seven|three)
    - my (card|payment|application|loan|request|offer) (got|was|has been) (declined|rejected|accepted|turned down)
    - slots: {mood: question}
      sentences:
        - what (did|have) (I|you) just (do|done|change|changed|delete|deleted|archive|archived)
        - (what was (the last thing (I|you) did|my last change)|did that (work|go through)|what happened [just now|to it])
    - empty [out] (the|my) (trash|bin|spam|junk|deleted items)
    - (block|report|blacklist|mute) (this sender|them|him|her|<firm>) [for good|permanently]
    - (empty|empty out|clear out|permanently delete everything in) (the|my) (trash|bin|deleted items|spam|junk) [folder]
    - (set up|turn on|put on|switch on) (my|an) (out of office|auto reply|vacation responder)
