# The ways to name some mail: by its kind, its marks, what it is, and what is left out.
# A slot with synonyms takes only the values that they stand for.
synonyms:
  status:
    unheard: [haven't read, have not read, haven't I read, haven't opened, haven't seen, haven't heard, haven't looked at,
      haven't got to, haven't gotten to, haven't listened to, not read, not yet read, didn't read, unopened, unseen, unheard]
    read: [read, opened, seen, heard, listened to, looked at, been through, gone through]
    unread: [unread]
    new: [new]
    flagged: [flagged, starred, flag, flags, star, stars, marked important, marked as important, pinned]
  kind:
    person: [people, person, humans, human, personal]
    newsletter: [newsletter, newsletters, promotion, promotions, promotional, promo, promos, marketing, ads, adverts, advertising,
      subscriptions, bulk, junk]
    notification: [notification, notifications, alerts, automated, automatic]
    list: [mailing list, mailing lists]
  scope:
    these: [them, those, these, all, everything, lot, both]
    rest: [rest, others, other ones, everything else, what's left, remaining]
    thread: [thread, conversation, chain, exchange, discussion]
    all: [inbox]
    open: [this one, that one, this email, this message, the open one]
  having:
    attachment: [attachment, attachments, attached, file, files, PDF, PDFs, document, documents]
    invitation: [invitation, invitations, invited, invite, invites, meeting request, meeting requests]
free_slots: [age]
lists:
  aside:
    - so [that] I (don't forget|remember|can find it|come back to it|can (deal with|look at|read) it later|see it tomorrow|know to <word> it)
    - (I'll|I will|I can|I want to|I need to) (deal with|look at|get to|come back to|sort out|handle|think about|read|answer) (it|that|them) [later|tomorrow|tonight|on Monday|properly]
    - "[because|since|as] (it's|that's|they're|it is) [just|all|only|really] (junk|rubbish|old|done|sorted|handled|useless|boring|important|annoying|out of date|clutter|noise|<word>)"
    - "[because|since] I (don't need|never read|don't care about|have dealt with|already handled|already paid|am done with|am sick of|never look at) (it|that|them|those) [anyway|any more]"
    - (while you're at it|when you get a chance|just in case|for now|for the moment|to be safe|before I forget|that would be great|I'm curious|as a reminder|for my records|by any chance|by the way)
    - (I'm|I am) (in a (hurry|rush)|driving|short on time|waiting on it|expecting something)
  but: [except, except, except for, but not, but not, apart from, other than, besides, excluding, but keep, but leave, "and keep",
    leaving out, aside from, but skip, without, just not]
  unlike: ["(that|which) (aren't|are not|isn't|is not)", not]
  unheard: ["(haven't|have not) (read|opened|seen|heard|looked at|got to|listened to)", "haven't read"]
  heard: [read, read, opened, seen, heard, looked at, been through]
  starred: [flagged, flagged, starred, marked (important|as important)]
  haven_t: [haven't I read, have I not read]
  rubbish: [junk, newsletters, promotions, ads]
  star: [flag, star]
  inbox_folder: [inbox]
  junk_folder: [spam, junk]
  enclosure: [attachment, attachments, attachments, files, PDF, document attached]
  summons: [invitation, invitations, invite, invites]
  bulk: [newsletters, newsletters, promotions, promos, ads, notifications, alerts, mailing lists]
  bulky: [marketing, promotional, promo, newsletter, automated, notification, personal]
  humans: ["[real|actual] (people|humans)", "(a|a real|an actual) (person|human)"]
  firm: [<organisation>, <organisation>, "(GitHub|Slack|Uber|Spotify|Groupon|Jira|Etsy|Zoom|Medium)", "<word>", "<word> (Weekly|Daily|Digest|News|Bank|Airlines|Energy)"]
  trade: ["(the|the|my|that) (plumber|dentist|school|bank|airline|landlord|vet|garage|builder|electrician|recruiter|accountant|hotel|gym|pharmacy|clinic|insurer|estate agent|power company|phone company|contractor|client)"]
  they: [they, they, he, she]
  they_have: [they've, they've, they, he's, she's, they have]
  brand_new: [new]
  them: [him, her, them, "(this|that) (sender|person|company|guy|address)", these people]
  item:
    - "[<word>|gas|electric|phone|water|credit card|hotel|flight|dentist|lease|tax|payroll|budget|parking|shipping] (bill|invoice|receipt|confirmation|reminder|statement|quote|itinerary|notice|booking|contract|report|agenda|offer|estimate|update|renewal)"
  stuff: [stuff, ones, ones, <emails>, <emails>, <emails>, things, junk, notifications, newsletters, alerts, deals, digests, updates]
  piece: [one, one, <email>, <email>, <email>, thing, note, newsletter]
  these: [them, them all, all of them, those, these, all of those, all these, the lot, the whole lot, both, both of them, all of it]
  remainder: [the rest, the rest of them, the others, everything else, all the other ones, the remaining ones]
  chain: ["(this|that|the) [whole|entire] (thread|conversation|chain)"]
  this_one: [this one, that one, this email]
  how_old: ["(a|one) (day|week|month|year|fortnight)", "(two|three|four|five|six|ten|thirty|a couple of|a few) (days|weeks|months)"]
  one_named:
    - the [{position}] ({firm:sender}|{subject}|{matter:subject}) <piece>
    - (the|that|my) {item:subject} [from {sender}]
    - "{sender}'s ({matter:subject}|{item:subject}|[{position}] <email>)"
    - (the|that) [{position}] <piece> (from ({sender}|{trade:sender})|about {subject})
  many_named:
    - "[all] [the|those|my|that] [old] {firm:sender} <stuff> [from {period:day}]"
    - "[all] [the|those|my|any] ({bulk:kind}|{bulky:kind} <stuff>) [from {period:day}|from {firm:sender}]"
    - (everything|anything|[all] the <emails>|the ones|whatever) [that] (I've|I have|I) [already] {heard:status} [already]
    - (everything|anything|[all] the <emails>|the ones) [that] I {unheard:status} [yet]
    - (everything|anything|[all] the <emails>|the ones|what) (I've|I|that are|that's) {starred:status}
    - "[all] [the|my] ({starred:status}|{status}) <stuff>"
    - (everything|anything|[all] the <emails>|the ones|the stuff|<emails>) [else] from ({humans:kind}|{them:sender}|{trade:sender}|{firm:sender})
    - (everything|anything|all the <emails>) ({they:sender} [ever] sent|{firm:sender} (sent|has sent)) [me]
    - (everything|anything|[all] [the] <emails>|[all] [the] {bulk:kind}) [from {firm:sender}] [that's|that are] (older than {how_old:age}|(more than|over) {how_old:age} old)
    - "[all] [the] {firm:sender} and {firm:sender} <stuff>"
    - "{period:day}'s ({bulk:kind}|<emails>)"
  exception:
    - "{but:_but} the {end:position} [{amount}] [one|ones]"
    - "{but:_but} ({period:day}'s [one]|(the one|the ones|anything|those) from {period:day})"
    - "{but:_but} ((the one|the ones|anything|those) from ({sender}|{humans:kind})|{sender}'s [one|<emails>]|the {firm:sender} <stuff>)"
    - "{but:_but} ((the one|the ones|anything) about {subject}|the {item:subject}|the {matter:subject} one)"
    - "{but:_but} ([the] {bulk:kind}|the ({status}|{starred:status}) ones|(the ones|anything|what) I ({unheard:status}|{starred:status})|{this_one:scope})"
    - "{unlike:_but} (from ({sender}|{humans:kind}|{period:day})|{starred:status}|{bulk:kind})"
  mail_named:
    - <one_named>
    - <one_named>
    - <many_named>
    - <many_named>
    - <many_named> [too|as well] <exception>
    - ({these:scope}|everything|all my <emails>) <exception>
    - ({these:scope}|{remainder:scope}|{chain:scope})
  when_later: [tomorrow, tomorrow morning, tonight, "(on|next) <weekday> [morning]", next week, "at <clock>", "tomorrow at <clock>",
    in an hour, later today, first thing tomorrow, this evening]
intents:
  read:
    - (read|read me|open|play|let me hear|let's hear|give me|pull up|go to|go back to|I want to hear) <one_named>
    - (what's in|what does it say in|let's do|let's look at|jump to|bring up|show me|how about) <one_named>
    - (read|read me|play|let me hear|give me|show me|go through) [just|only] <many_named>
    - (just|only) (give me|read|read me|show me|play) <many_named>
    - (read|read me|play|go through) (everything|my <emails>|the {status} ones|my {status} <emails>) <exception>
    - (read|read me|give me|go through) (everything|all my <emails>|the {status} <emails>|what came in {day}) <exception>
    - (just|only) <many_named>
    - what (does|did) <one_named> say
    - what (does|did) ({trade:sender}|{firm:sender}) (want|say|send|have to say)
    - (what's|what is) the (latest|newest|last word|status|news) (on|with|about) {subject}
    - (start with|begin with|let's start with|do|take) the {position} [{status}] (one|<email>) [first]
    - (read|go to|what's|give me|open) the first {unread:status} [one|<email>]
  count:
    - how many (<many_named>|{bulk:kind}) [are there|do I have|have I got|are left]
    - how many [<emails>] (are from ({humans:kind}|{sender})|{haven_t:status} [yet]|have I {starred:status}|are [still] {status})
    - how (much|many) of (that|it|this|those) (is|are) [just] {rubbish:kind}
    - how many of (those|them|these) are ({status}|from ({humans:kind}|{sender})|{bulk:kind}|from {period:day})
    - how many [{status}] <emails> [do I have|are there] <exception>
    - (is there|do I have|did I get|have I got|was there) (anything|something) [else|new|more] from ({humans:kind}|{them:sender}|{trade:sender}) [{day}]
    - (anything|any <emails>|any more) [else|new] from ({humans:kind}|{them:sender}|{trade:sender})
    - (did|has) ({trade:sender}|{they:sender}) (send|sent|write|written|email|get back to me|reply) [me] [anything [else]] [{day}|yet]
    - (is there anything|are there any <emails>) [left] [that] I {unheard:status} [yet]
    - (how many|how much|what) (have I got|do I have|is there|are there) [left|now|still] (in my <inbox>|altogether|in total|all together)
    - (how many (have I got|do I have) left|how (bad|big|full) is my <inbox>|what's my <email> count) [now]
    - (has|did) anything [{brand_new:status}|else] (come in|arrive|arrived|turned up) (since we started|just now|in the meantime|while (we were|we've been) talking|since I last checked)
  summarize:
    - (what have I|what did I|which ones (have I|did I)|which <emails> (have I|did I)) ({starred:status}|{star:status})
    - (list|summarize|what are|run through|give me a rundown of|tell me about) <many_named>
    - (what's new|what came in|what have I got|what's there|summarize my <inbox>|what's left) <exception>
    - what (have I got|do I have|is there|came in|came) from ({humans:kind}|{trade:sender}|{them:sender})
    - (what|which) {bulk:kind} (do I have|have I got|came in|do I get|am I getting) [{day}]
    - what else (is there|have I got|do I have|did I get) from ({them:sender}|{sender})
    - (what's|what is) (in here|in this folder|still in my <inbox>|left in my <inbox>|waiting for me|piled up|in there)
    - (what (have we|have I) got|what's the damage|how's my <inbox> looking|what am I looking at|what's been happening in my <inbox>) [{day}]
  delete:
    - (delete|remove|trash|bin|get rid of|clear out|throw out|dump|toss|ditch|chuck|purge|wipe out|kill) <mail_named>
    - (delete|delete|get rid of|trash) <mail_named> [too|as well]
    - (delete|get rid of|trash|clear out|bin) <many_named> <exception>
    - (<many_named>|<one_named>) can [all] (go|be deleted)
    - (throw|chuck|put|move|send) <mail_named> (away|out|(in|to) the (trash|bin))
    - (delete|trash|get rid of) (<it>|<one_named>) {when_later:later}
  archive:
    - (archive|archive|file away|put away|clear away|tidy away) <mail_named> [too|as well]
    - archive <many_named> <exception>
    - (move|put|send|stick|file) <mail_named> (to|in|into) [the|my] archive
    - (get|take|move|clear) <mail_named> out of (my|the) (inbox|way)
    - (<it>|<many_named>|<one_named>) can (be archived|go (in|to) the archive)
    - archive (<it>|<one_named>) {when_later:later}
  move:
    - (move|put|file|stick|save|drop|shift) <mail_named> (to|in|into|under) [the|my] {folder} [folder] [too|as well]
    - (move|put|file) <one_named> (to|in|into|under) [the|my] {folder} [folder]
    - (<it>|<one_named>|<many_named>) (goes|go|belongs|can go|should go) (in|to|under) [the|my] {folder} [folder]
    - (move|put) (<it>|<one_named>) back (to|in|into) [the|my] {inbox_folder:folder}
    - (mark|report|flag) (<it>|<mail_named>) as {junk_folder:folder}
    - (<it>|<one_named>) (is|looks like) [just|obviously] {junk_folder:folder}
  flag:
    - (flag|star|put a (flag|star) on) <mail_named> [for later|for follow up]
    - (mark|tag) <mail_named> [as] (important|for follow up)
  unflag:
    - (unflag|unstar|take the (flag|star) off|clear the (flag|flags|star) (on|from)|remove the (flag|flags|star) (on|from)) <mail_named>
    - (take|get) (the|that) (flag|star) off [again]
    - (drop|lose|clear|get rid of|I don't need) the (flag|star)
  mark_read:
    - mark <mail_named> [as] (read|seen)
    - mark (everything|{these:scope}|<many_named>) [as] read <exception>
  mark_unread:
    - (mark|leave|keep|set|put) (<mail_named>|<it>) [back] [as|to] unread [again]
  search:
    - (anything|any <emails>|which <emails>|which ones|what|is there anything|show me <emails>|find the <emails>|list the ones) (with|that have|has|have|came with) [an|a] {enclosure:having} [<from>|{day}]
    - (did|has) ({sender}|anyone) (send|sent) [me] (an|any|a) {enclosure:having} [{day}]
    - (do I have|are there|any|have I got|did I get|show me|list|find|read|open|what about) [any|my|the|an] [new|pending|open] [meeting|calendar] {summons:having} [<from>|{day}|to answer|waiting]
