# Every plain yes and no. With open wording, each stands for "yes" or "no" in any state's grammar.
# Words that only show attention, such as "okay" or "mm-hm", are no plain yes by themselves.
skip_words: [um, uh, er, oh, ah, well, please, thanks, thank you, Elvis, okay, ok, all right, alright, then, fine, good, great, cool, hmm]
expansion_rules:
  agree: >-
    (yes|yeah|yep|yup|yea|aye|sure [thing]|for sure|of course|certainly|absolutely|definitely|
    indeed|exactly|precisely|correct|affirmative|confirm|confirmed|I confirm|by all means|you bet|
    please do|do (it|that|so)|let's do (it|that)|go (ahead [and]|for it)|proceed|you (can|may) go ahead|
    (I'm|I am) (sure|certain|positive)|you('ve| have) got it|you got it|spot on|perfect|why not|
    (that's|that is|it's|it is) (right|correct|fine|good|great|perfect)|that's the one|
    [that|it] (sounds|looks) (good|great|fine|right|perfect)|that works [for me]|that would be (great|good|fine))
  refuse: >-
    (no|nope|nah|negative|no way|not (really|quite|now|yet|at all|that [one]|this one|today|right now)|
    (certainly|absolutely|definitely|of course|better|rather|I'd rather|I think|maybe) not|
    (don't|do not) [do (it|that)|bother]|I don't think so|no need|wrong|incorrect|
    (that's|that is|it's) (wrong|incorrect|not (right|correct|it|what I (said|meant|want)))|
    I('ve| have) changed my mind|I changed my mind|on second (thought|thoughts) no)
intents:
  "yes":
    data:
      - sentences: ["<agree> [<agree>] [<agree>]"]
  "no":
    data:
      - sentences: ["[actually|wait] <refuse> [<refuse>] [<refuse>]"]
