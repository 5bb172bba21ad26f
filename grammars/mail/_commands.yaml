# Commands with no parameter. These are all that system initiative understands outside a question.
include: [_accounts.yaml, _controls.yaml, _acts.yaml, _skimming.yaml, _writing.yaml]
intents:
  read:
    data:
      - keys: "1"
        sentences:
          - (read|play) [me|to me]
          - (start|begin) reading
          - all of them
          - <read> [[all [of]] (them|those|these)] [all] [out|to me]
          - <read> [the|those|these] <messages>
      - sentences: [<read> <all_mail>]
        slots: {scope: all}
      - sentences: ["<read> [the (one|ones|<mail>) from] the other address"]
        slots: {sender: the other address}
  read_again:
    data:
      - sentences:
          - (read|play|open|hear) <it> [to me|out] [again|one more time|from the (start|beginning|top)]
          - ((read|play) again|repeat the (message|email)|start [<it>] (over|again)|[start] from the (start|beginning|top))
          - what does it say
  read_whole:
    data:
      - sentences:
          - "[<read>] the (whole|full|entire) (thing|message|email|text)"
          - <read> (all of it|it all|it in full|the (quoted text|history|signature)|what you skipped)
      - requires_context: &grammar_alone {understanding: [grammar]}
        sentences: ["[<read>] the (whole|full|entire) thread"]
      - requires_context: {initiative: [system]}
        sentences: ["[<read>] the (whole|full|entire) thread"]
  summarize:
    data:
      - keys: "2"
        sentences:
          - (summarize|summarise|sum up|list) [<them> [all]|it|[the] <messages>]
          - (sum (<them>|it) up|run through <them>|what are (they|these|those))
          - "[give me|get|have|hear|I'd like|I want] [a|an|the] [quick|short|brief] <summary>"
      - slots: {scope: all}
        sentences:
          - <summarize> <all_mail>
          - "[tell me] what('s| is) in (my|the) <inbox>"
          - catch me up
          - what [<messages>] <have> [in (my|the) <inbox>]
          - (what('s| is) (left|remaining|still there)|what <have> left) [in (my|the) <inbox>]
  next:
    data:
      - keys: "6"
        sentences:
          - "[<read>|(go|move|skip) [on] to|on to] [the] (next|following) [<message>|result|match]"
          - (skip [<it>]|move (on|along)|what('s| is) [the] next [<message>]|what else|another [one])
          - ((keep|leave) <it>|pass|not interested|[go] forward one)
          - "[<read>] the <message> after (that|this)"
  previous:
    data:
      - keys: "4"
        sentences:
          - "[<read>|[go] [back] to] [the] (previous [<message>]|<message> before [that|this] [one]) [again]"
          - "[go] back (one [message]|a message|to the last <message>)"
  go_on:
    data:
      - keys: "#"
        sentences:
          - (go on|go ahead|carry on|continue|resume|keep (going|reading))
          - (carry on|continue|resume) (reading|where you left off)
          - (read the rest|tell me more)
      - sentences:
          - (I'm back|where (was I|were we))
          - (go on|carry on|continue|resume|pick up) [from] where (I|we) (left off|stopped)
        slots: {mood: back}
  skip_ahead:
    data:
      - sentences:
          - ((skip|jump|move) (ahead|forward)|fast forward|go forward) [a (bit|little)]
          - (skip (this|that) (part|bit)|skip a bit|next part)
      - {requires_context: *grammar_alone, sentences: [next paragraph]}
  rewind:
    data:
      - sentences:
          - (rewind|(skip|jump) back|back up) [a (bit|little)]
          - "[go] back a (bit|little|sentence)"
          - repeat (the last|that) (sentence|part|bit)
  back:
    data:
      - sentences: ["[go] back"]
  cancel:
    data:
      - keys: "*"
        sentences: ["cancel [that|it]", never mind, nevermind, forget (it|that)]
  inbox:
    data:
      - sentences:
          - "[[go|take me] [back] to|return to|switch to] [the|my] (<inbox>|main menu|top level)"
          - (go home|[go] back to all [my] <messages>)
          - open [the|my] <inbox>
  open_folder:
    data:
      - sentences:
          - (open|(go|switch|change) to|take me to) [the|my] ({folder}|{usual_folder:folder}) [folder|mail]
          - (read|check) [the|my] ({folder}|{usual_folder:folder}) folder
          - "[list [my|the]] folders"
          - (what|which) folders (do I have|are there)
          - "[open|go to] (another|a different) folder"
  count:
    data:
      - sentences:
          - "[tell me] how many [<messages>] [are there|is that|<have>] [in (total|all)|altogether]"
          - (count (<them>|[my|the] <messages>)|what('s| is) the total)
          - "[tell me] how (many <messages> I have|much mail (<have>|I have))"
          - "[tell me] how many <messages> are [there] in (my|the) <inbox>"
          - (do I have|have I got|is there|are there) [any] <messages>
          - any <messages>
      - sentences: ["[tell me] how many (more [<messages>] [are there]|[<messages>] [are] left)"]
        slots: {part: left}
  who:
    data:
      - sentences:
          - "[tell me] who (sent|wrote) [me] <it> [again]"
          - who('s| is| was) (<it> [from]|the sender) [again]
          - (who from|from whom)
      - sentences: ["what('s| is| was) (the subject|<it> about)"]
        slots: {part: subject}
  when:
    data:
      - sentences:
          - (when|what (time|day|date)) [was <it> [sent|from|written]|is <it> from|did <it> (arrive|come [in])|did I get <it>]
          - when's <it> from
          - (when|what time) did (he|she|they) (send|write) <it>
          - (what('s| is) the date|how old is <it>|tell me when <it> (was sent|arrived|came))
  spell:
    data:
      - sentences:
          - spell [it|that [word]|this|the [last] word] [out]
          - how (do you spell (it|that)|is (it|that) (spelled|spelt))
      - sentences: ["spell (the|that|his|her) [phone|telephone] number [out]"]
        slots: {part: number}
      - sentences: ["spell (the|that) [booking|confirmation] (code|reference) [out]"]
        slots: {part: code}
      - sentences: ["spell (another|something else|the (other|next)) [one|word|number|code]"]
        slots: {part: another}
      - sentences: ["spell (the|his|her|their) (sender['s name]|name)"]
        slots: {part: sender}
      - sentences: ["(spell|what('s| is)) (the [sender's]|his|her|their) [email|e-mail] address"]
        slots: {part: address}
  reply:
    data:
      - sentences:
          - (reply|respond) [to (<it>|him|her|them)]
          - (answer [<it>|him|her|them]|write [him|her|them] back)
          - (send|write|dictate) [him|her|them] (a reply|a response|an answer)
          - (reply|respond) to {sender}
  open_draft:
    data:
      - sentences:
          - (<read>|continue|resume|finish|[go] back to) (my|the|that|another) [next|last|unsent] (draft|reply)
