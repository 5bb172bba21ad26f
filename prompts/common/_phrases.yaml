# What the engine says about open wording. An application's _phrases.yaml may replace any of them.

# Before something in doubt, or something that cannot be taken back.
offer: >-
  Did you mean {{ meant|said or intent|replace('_', ' ') }}? If so, I'll go ahead.
offer_again: >-
  {% if spoke_too_soon %}Please wait for the question.{% endif %}
  Please say "yes" or "no". {% include 'offer' %}
# Under implicit confirmation, before the answer to a harmless request.
echo: ""
# Before the answer to a request in which some words were not understood.
left_out: I didn't follow the part about {{ unplaced }}.
# The answer to something that the application does not do. If empty, the state's rejection prompt.
declined: ""
# When the caller would move on within a passage, and cannot.
no_next_paragraph: There are no more paragraphs.
no_next_heading: There are no more sections.

# The pace and the volume. "faster" and "slower" are each application's own.
louder: Louder.
quieter: Quieter.
normal_speed: Normal speed.
normal_volume: Normal volume.
no_faster: That's as fast as I go.
no_slower: That's as slow as I go.
no_louder: That's as loud as I go.
no_quieter: That's as quiet as I go.
no_change: That's how it is set now.

# On hold: for a command that may have been said to somebody else, and when the caller is back.
on_hold: I'm on hold. To give a command, begin it with my name.
listening: I'm listening.

# While an answer is slow to come, and when it is very slow. They take no variables. Neither may
# sound like a command, as "one moment" does, since its echo could be heard.
working: Working on it.
still_working: Still working.
