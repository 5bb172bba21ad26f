# What begins and ends a hold, in any state of any application, even in dictation.
language: en
skip_words:
  [um, uh, oh, okay, ok, all right, alright, right, sorry, sorry about that, so, now, please, thanks,
   hey, hi, hello, can you, could you, just]
expansion_rules:
  back: ((I'm|I am|we're) (back|ready|here|listening)|ready|back again|where (were (we|you)|was I)|thanks for waiting)
  go_on: "[you can|let's] (go on|carry on|continue|resume|keep going|unpause)"
intents:
  # These ways to stop only silence a prompt. With any other, the caller has turned away.
  stop:
    data:
      - sentences:
          - "[Elvis] (stop [stop]|quit|wait [wait|stop]) [it|that|there|reading|talking|speaking] [Elvis]"
          - "[Elvis] ([be] quiet|shut up|[that's] enough [already]|hush|shush|silence|let me think) [Elvis]"
  go_on:
    data:
      - sentences: ["[Elvis] [<back>] <go_on> [Elvis]"]
      - sentences: ["[Elvis] <back> [Elvis]"]
        slots: {mood: back}
      - sentences: [Elvis, "[Elvis] are you [still] there [Elvis]"]
        slots: {mood: calling}
