# Understood in every state but dictation, under every strategy.
include: [_words.yaml]
intents:
  help:
    data:
      - keys: "0"
        sentences:
          - "[I need [some]|give me [some]] help [me]"
          - what (can|do|should) I (say|do) [here|next]
          - what (can you do|are (my|the) (options|commands|choices))
          - (options|menu|I'm (lost|confused|stuck)|I don't know what to (say|do)|how does this work)
  repeat:
    data:
      - keys: "5"
        sentences:
          - repeat [<it>] [again]
          - "[say (it|that)] (again|one more time|once more)"
          - (say|come) again
          - "[sorry] (pardon [me]|what was that|what did you say|I (didn't (catch|hear|get)|missed) that)"
  stop:
    data:
      - sentences:
          - (stop|pause) [it|that|there|reading|talking]
          - (wait|hold on|hang on) [a (moment|minute|second)]
          - ([be] quiet|shut up|[that's] enough|one (moment|second))
  faster:
    data:
      - sentences:
          - "[speak|talk|read|go] [a (bit|little [bit])] (faster|quicker|more quickly)"
          - (speed [it] up [a (bit|little)]|hurry up|[you're [talking]|that's] too slow)
  slower:
    data:
      - sentences:
          - "[speak|talk|read|go] [a (bit|little [bit])] (slower|[more] slowly)"
          - (slow [it] down [a (bit|little)]|not so fast|[you're [talking]|that's] too fast)
  goodbye:
    data:
      - keys: "9"
        sentences:
          - "[that's (all|it)] (goodbye|good bye|bye [bye|for now])"
          - (hang up|quit|exit|end [the] call|log (off|out)|see you [later]|nothing else)
          - ((that's|that is|that'll be) (all|it)|(I'm|I am|we're) [all] (done|finished)) [for (now|today)]
