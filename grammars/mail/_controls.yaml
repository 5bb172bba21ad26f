# Understood in every state but dictation, under every strategy.
include: [_words.yaml]
expansion_rules:
  while: (moment|minute|second|sec)
intents:
  help:
    data:
      - keys: "0"
        sentences:
          - "[I need [some]|give me [some]] help [me] [with (this|that)]"
          - (what (can|do|should) I (say|do|ask) [here|next]|what now|tell me what (I can|to) (say|do))
          - how (do|can) I (use (this|you)|(delete|archive|flag|answer|reply to|read) (a|an|my|the) <mail>)
          - what (can you do|are (my|the) (options|commands|choices))
          - (options|menu|I'm (lost|confused|stuck)|I don't know what to (say|do)|how does this work)
  repeat:
    data:
      - keys: "5"
        sentences:
          - repeat [<it>] [again]
          - "[say (it|that)] (again|one more time|once more)"
          - (say|come) again
          - "[sorry] (pardon [me]|what was that|what did you say|I (didn't [quite] (catch|hear|get)|missed) (that|you))"
  stop:
    data:
      - sentences:
          - (stop|pause) [it|that|there|reading|talking|stop]
          - ((wait [wait]|hold (on|it)|hang on) [a <while>]|([give me] a|one) <while>)
          - ([be] quiet|shut up|[that's] enough)
  faster:
    data:
      - sentences:
          - "[speak|talk|read [it]|say it|go] [a (bit|little [bit])] (faster|quicker|more quickly)"
          - (speed [it] up [a (bit|little)]|hurry up|[you're [talking|going|reading]|that's|it's] too slow)
  slower:
    data:
      - sentences:
          - "[speak|talk|read [it]|say it|go] [a (bit|little [bit])] (slower|[more] slowly)"
          - (slow [it] down [a (bit|little)]|not so fast|[you're [talking|going|reading]|that's|it's] too fast)
  goodbye:
    data:
      - keys: "9"
        sentences:
          - "[that's (all|it)] (goodbye|good bye|bye [bye|for now])"
          - (hang up|quit|exit|end [the] call|log (off|out)|see (you|ya) [later]|talk to you (later|soon)|good night|nothing else)
          - ((that's|that is|that'll be|that will be) (all|it|everything)|(I'm|I am|we're) [all] (done|finished) [here]) [for (now|today)]
