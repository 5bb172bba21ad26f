# Understood in every state: any of the three details, in any order, and the controls.
include: [_calendar.yaml]

skip_words:
  [please, um, uh, er, oh, well, so, and, then, just, okay, ok, all right, actually, hi, hello,
   Elvis, thanks, thank you, I think, maybe]

expansion_rules:
  want: >-
    ((I|we) (want|need|would like|will take|will have)|I'd like|we'd like|I'll (take|have)|
    we'll (take|have)|(can|could|may) (I|we) (have|get)|(I'm|we're|I am) looking for|do you have|
    [(I|we) (want|need|would like) to|I'd like to|we'd like to|(can|could) (I|you)] (book|reserve|make) [me])
  subject: (I|we|I'm|we're|I am|we are|I'll [be]|we'll [be]|(I|we) (want|need) to|I'd like to)
  arrival: >-
    ([[<subject>] (arrive|arriving|check in|checking in|come|coming|starting|beginning)]
    ([on|from|for] <date>|<counted_date>))
  stay: >-
    ([[<subject>] (stay|staying)]
    ([for] [only] ({nights} (night|nights|days)|{length:nights})|
    (until|till|to|through|(leaving|checking out) [on]) <last_day>))
  bed: "[in|with|for] [a|an|one|the] {room}"
  any_room: (a [hotel] room|a (booking|reservation)|a hotel)
  details: >-
    (<arrival>|<stay>|<bed>|(<arrival>;<stay>)|(<arrival>;<bed>)|(<stay>;<bed>)|
    (<arrival>;<stay>;<bed>))
  lead_in: (<want> [<any_room>]|<any_room>|it's|it is|let's say|how about)
  correcting: >-
    (sorry|I (said|meant|mean)|make (it|that)|change (it|that|the (date|room|nights)) to|
    it should be)
  yes: (yes|yeah|yep|correct|right|sure|exactly|(that's|that is) (right|correct|fine|it))
  no: (no|nope|no no|wrong|(that's|that is) (wrong|not right))

lists:
  nights:
    range: {from: 0, to: 99}
  length:
    values:
      - {in: ((a|a single|the) night), out: 1}
      - {in: (a couple of (nights|days)), out: 2}
      - {in: ((a|one) week), out: 7}
      - {in: (two weeks|a fortnight), out: 14}
      - {in: three weeks, out: 21}
      - {in: four weeks, out: 28}
  room:
    values:
      - {in: "(single [room|bed|bedroom]|room for one)", out: single room}
      - {in: "(double [room|bed|bedroom]|room for two)", out: double room}
      - {in: "(twin [room|beds|bedroom]|two beds)", out: twin room}
      - {in: "family [room]", out: family room}
      - {in: suite, out: suite}
  detail:
    values:
      - {in: "([check-in|arrival] (date|day))", out: date}
      - {in: "([number of] nights|length [of (the|my) stay])", out: nights}
      - {in: "(room [type]|(type|kind) of room)", out: room}

intents:
  inform:
    data:
      - sentences:
          - "[<lead_in>] <details>"
          - (<want> <any_room>|<any_room>)
  "yes":
    data:
      - sentences: ["<yes> [<yes>]", "<yes> [but] (<lead_in>|<correcting>) <details>"]
      # Asked for a date, "yes, today" would be too easily heard for "yesterday".
      - excludes_context: {act: [ask-date, ask-all]}
        sentences: ["<yes> [but] <details>"]
  "no":
    data:
      - sentences:
          - <no> [<no>]
          - <no> [<lead_in>|<correcting>] <details> [instead]
          - (<correcting> <details> [instead]|[<lead_in>] <details> instead)
  change:
    data:
      - sentences:
          - "[<no>] [I want to|I'd like to|can I] change (the|my) {detail:what}"
          - "[<no>] (wrong {detail:what}|the {detail:what} (is|are) wrong)"
      - keys: "*"
        sentences: ["[<no>] [let's] (start (over|again)|cancel [that])"]
  help:
    data:
      - keys: "0"
        sentences:
          - "([I need] help|what can I say)"
          - what (rooms|kinds of room) (are there|do you have)
  repeat:
    data:
      - sentences: ["repeat [that]", "[say (it|that)|say] again", "pardon [me]", what was that]
  stop:
    data:
      - sentences: ["(stop|wait|hold on|hang on|one moment)"]
  faster:
    data:
      - sentences: ["[speak|talk] faster"]
  slower:
    data:
      - sentences: ["[speak|talk] (slower|more slowly)", slow down]
  goodbye:
    data:
      - sentences: [(goodbye|good bye|bye|hang up|never mind|forget it|that's all)]
