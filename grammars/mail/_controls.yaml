# Understood in every state but dictation, under every strategy.
include: [_words.yaml]
expansion_rules:
  while: (moment|minute|second|sec)
lists:
  words:
    range: {from: 100, to: 600, step: 10}
  pace:
    values:
      - {in: half speed, out: 0.5}
      - {in: (double speed|twice (normal|the) speed), out: 2}
      - {in: (triple speed|three times normal speed), out: 3}
      - {in: ((top|full|maximum) speed|as fast as (you can|possible)), out: 10}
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
          - ((wait [wait]|hold (on|it)|hang on|pause) [[for] a <while>]|([give me] a|one) <while>)
          - (stand by|bear with me|hold the line|[I'll] be right back|(someone|somebody)('s| is) at the door)
          - ([be] quiet|shut up|[that's] enough)
  faster:
    data:
      - sentences:
          - "[speak|talk|read [it]|say it|go] [a (bit|little [bit])] (faster|quicker|more quickly)"
          - (speed [it] up [a (bit|little)]|hurry up|[you're [talking|going|reading]|that's|it's] too slow)
      - {sentences: ["[speak|talk|read|go] (much|a lot) faster"], slots: {steps: 3}}
  slower:
    data:
      - sentences:
          - "[speak|talk|read [it]|say it|go] [a (bit|little [bit])] (slower|[more] slowly)"
          - (slow [it] down [a (bit|little)]|not so fast|[you're [talking|going|reading]|that's|it's] too fast)
      - {sentences: ["[speak|talk|read|go] (much|a lot) slower"], slots: {steps: 3}}
  set_speed:
    data:
      - sentences:
          - "[[go] back to|(speak|talk|read|go) at] (normal|regular|usual) (speed|pace)"
          - ((speak|talk) normally|reset the speed)
      - sentences: ["[(speak|talk|read|go) at] ({pace:times}|{words} words (a|per) minute)"]
  louder:
    data:
      - sentences:
          - "[speak|talk] [a (bit|little [bit])] louder"
          - (speak up [a (bit|little)]|[turn [the]] volume up|turn (it up|up the volume)|[you're|it's] too quiet|I can't hear you)
      - {sentences: ["[speak|talk] (much|a lot) louder"], slots: {steps: 2}}
  quieter:
    data:
      - sentences:
          - "[speak|talk] [a (bit|little [bit])] (quieter|softer|more (quietly|softly))"
          - ([turn [the]] volume down|turn (it down|down the volume)|not so loud|[you're|it's|that's] too loud)
      - {sentences: ["[speak|talk] (much|a lot) (quieter|softer)"], slots: {steps: 2}}
  set_volume:
    data:
      - sentences: ["([[go] back to] (normal|regular|usual) volume|reset the volume)"]
      - {sentences: ["((full|maximum) volume|as loud as you can)"], slots: {times: 10}}
  goodbye:
    data:
      - keys: "9"
        sentences:
          - "[that's (all|it)] (goodbye|good bye|bye [bye|for now])"
          - (hang up|quit|exit|end [the] call|log (off|out)|see (you|ya) [later]|talk to you (later|soon)|good night|nothing else)
          - ((that's|that is|that'll be|that will be) (all|it|everything)|(I'm|I am|we're) [all] (done|finished) [here]) [for (now|today)]
