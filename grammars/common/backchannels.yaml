# What listeners say to show attention or feeling. Over a prompt it is no turn, and ELVIS reads on.
# No state includes this file: elvis/call/barge_in.py matches the transcript against it.
skip_words:
  [oh, ooh, ah, aha, aw, aww, um, uh, er, hm, hmm, mm, mmm, mhm, mmhmm, huh, ha, haha, hah, well, so,
   okay, ok, yeah, yep, yup, right, alright, Elvis]
expansion_rules:
  quality: >-
    [so|very|really|pretty|quite|too|just|not] (good|great|fine|nice|cool|lovely|wonderful|excellent|
    perfect|brilliant|fantastic|awesome|amazing|interesting|funny|odd|strange|weird|sad|bad|awful|
    terrible|true|fair|sweet|kind|exciting|annoying|reasonable|right|okay|ok|all right|alright|
    good news|bad news|a (shame|pity|relief|good idea|good point|surprise))
  remark: >-
    ([that's|that is|it's|this is|[that|it|this] (sounds|sound|seems|looks)|how|what] <quality>|
    yes|yeah|yep|yup|sure|okay|ok|right|all right|alright|uh huh|mm hm|mm hmm|mhm|hmm|aha|oh|ah|ha ha|
    indeed|exactly|of course|absolutely|really|seriously|wow|whoa|gosh|oops|uh oh|yikes|ouch|phew|
    oh (no|dear|boy|man|well|my [god|goodness|gosh])|my (god|goodness)|no way|no kidding|you don't say|
    I (see|know|get it|understand|agree|bet|hear you|thought so|didn't know that|like (it|that))|
    [I] got (it|you)|gotcha|understood|noted|agreed|will do|no problem|fair enough|is that (so|right)|
    [that|it] makes sense|[that] figures|that works [for me]|good to (know|hear)|glad to hear (it|that)|
    (good|fair) (point|idea)|nice one|good for (him|her|them|you)|sounds like a plan|
    thanks [a lot]|thank you [very much]|thank (god|goodness)|cheers)
intents:
  backchannel:
    data:
      - sentences: ["<remark> [<remark>] [<remark>]"]
