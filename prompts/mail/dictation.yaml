initial: >-
  {% if turn.found and topic %}That's the message about {{ topic }}.{% endif %}
  {% include 'unknown_account' %} {% include 'learnt' %} {% include 'mended' %} {% include 'unmet_wishes' %}
  {% if turn.outcome.startswith('ask_') and turn.outcome != 'ask_what' %}{% include 'about_the_draft' %}{% endif %}
  {% if turn.outcome == 'own_words' %}What shall I write to {{ reply.name }}? Say the exact words.
  {% elif reply.text %}Go on{% if turn.outcome == 'continued' %} with your draft to {{ reply.name }}{% endif %}.
  {% else %}
  {% if turn.outcome == 'whole' %}It has no text yet.{% elif turn.outcome == 'mended' %}No text is left.{% endif %}
  {% if not can_send %}This mailbox can't send, so I'll keep a draft.{% endif %}
  Go ahead with your {{ reply.kind }} to {{ reply.name }}{% if reply.cc %},
  and {{ reply.cc|length|counted('other') }}{% endif %}.
  {% endif %}
help: >-
  Say your message, and pause when you have finished. Take as long as you like.
  You can say the punctuation, such as comma, or new paragraph. To correct yourself, say "scratch that".
  To hear it, say "read it back". To go back, say "cancel".
rejection:
  - Sorry, I didn't get that. Please say it again.
  - Sorry, I still didn't get that. {% include 'dictation.help' %}
  - Sorry. Try one short sentence, or say "cancel".
timeout:
  - Take your time.
  - When you're ready, say your message, or "cancel".
  - I'm still here.
